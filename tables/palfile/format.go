package palfile

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
)

// A Format is a kind of palette file. It reads and prints as the name of its
// constant in lower case, so that it suits flag.TextVar.
type Format uint8

// The formats.
const (
	Auto Format = iota // whichever [Read] finds

	GIMP // .gpl text, with or without alpha
	JASC // Paint Shop Pro's .pal text, with or without alpha
	Hex  // RRGGBB a line, bare or after # or 0x, or paint.net's AARRGGBB

	ACT  // Adobe colour table; a transparent index of 0 is ignored
	ACO  // Photoshop swatches
	ASE  // Adobe swatch exchange
	RIFF // Microsoft's .pal

	// An image gives its own palette. A PNG or BMP that has none gives its colours:
	// each in turn if it is one row or column of up to 256 squares or pixels, and
	// otherwise the distinct ones in reading order.
	PNG
	GIF // the first frame
	BMP
	PCX

	// The raw formats have no header. Of several palettes of 256 in a row, RGB and
	// VGA give the first.
	RGB  // three bytes a colour
	VGA  // three bytes a colour, each from 0 to 63
	RGBA // four bytes a colour; if every fourth is 0, they are padding
	NES  // RGB: 64 colours, or 512 of which the 64 without emphasis are read
)

var formatNames = [...]string{
	Auto: "auto", GIMP: "gimp", JASC: "jasc", Hex: "hex", ACT: "act", ACO: "aco", ASE: "ase", RIFF: "riff",
	PNG: "png", GIF: "gif", BMP: "bmp", PCX: "pcx", RGB: "rgb", VGA: "vga", RGBA: "rgba", NES: "nes",
}

var readers = map[Format]func(data []byte) ([]color.NRGBA, error){
	GIMP: readGIMP, JASC: readJASC, Hex: readHex, ACT: readACT, ACO: readACO, ASE: readASE, RIFF: readRIFF,
	PNG: readPNG, GIF: readGIF, BMP: readBMP, PCX: readPCX, RGB: readRGB, VGA: readVGA, RGBA: readRGBA, NES: readNES,
}

// String returns the format's name in lower case.
func (f Format) String() string {
	if int(f) >= len(formatNames) {
		return fmt.Sprintf("Format(%d)", uint8(f))
	}
	return formatNames[f]
}

// MarshalText returns the same as [Format.String].
func (f Format) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText sets f from its name, in either letter case.
func (f *Format) UnmarshalText(name []byte) error {
	i := slices.Index(formatNames[:], strings.ToLower(string(name)))
	if i < 0 {
		return fmt.Errorf("palfile: the format %q is not one of %s", name, strings.Join(formatNames[:], ", "))
	}
	*f = Format(i)
	return nil
}
