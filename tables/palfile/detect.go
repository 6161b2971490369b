package palfile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
)

var signatures = map[string]Format{"\x89PNG": PNG, "GIF87a": GIF, "GIF89a": GIF, "RIFF": RIFF, "ASEF": ASE}

// extensions settles what content cannot. It also gives a damaged file the error
// of its own format.
var extensions = map[string]Format{
	".act": ACT, ".rgb": RGB, ".vga": VGA, ".rgba": RGBA, ".aco": ACO, ".ase": ASE, ".bmp": BMP, ".pcx": PCX,
}

// detect weighs the evidence for each format, the strongest first.
func detect(data []byte, extension string) (Format, error) {
	for signature, f := range signatures {
		if bytes.HasPrefix(data, []byte(signature)) {
			return f, nil
		}
	}
	if f, ok := textFormat(data); ok {
		return f, nil
	}
	if name := otherFormat(data); name != "" {
		return Auto, fmt.Errorf("this is %s, not a palette in a known format", name)
	}
	byExtension, named := extensions[extension]
	switch {
	case byExtension == ACT && isACT(data): // its colours could pass for any header below
		return ACT, nil
	case isBMP(data):
		return BMP, nil
	case isACO(data):
		return ACO, nil
	case isPCX(data):
		return PCX, nil
	case named:
		return byExtension, nil
	case readable(data):
		return Hex, nil // whose error names the first line that is wrong
	case len(data) == actSize && isACT(data):
		return ACT, nil
	}
	return rawFormat(data, slices.Contains([]string{".pal", ".raw", ".lmp", ".col"}, extension))
}

// rawFormat chooses among the formats that have no header. Any bytes would do for
// those, so it wants a usual size, unless the file's name says that it is a palette.
func rawFormat(data []byte, namedAsPalette bool) (Format, error) {
	const doom, hexen = 14 * 256, 28 * 256
	size, count := len(data), len(data)/3
	usual := slices.Contains([]int{16, 32, 64, 128, 256, doom, hexen}, count)
	switch {
	case size == 3*nesWithEmphasis:
		return Auto, fmt.Errorf("%d bytes could be two palettes of 256 colours (rgb or vga reads the first), or 512 NES colours (nes reads the 64 without emphasis); %w", size, ErrFormat)
	case size%3 != 0 && fitsRGBA(data) && namedAsPalette:
		return RGBA, nil
	case size%3 != 0:
		return Auto, fmt.Errorf("the file has no known heading, and %d bytes are not a whole number of RGB triples; if it is a palette, such as rgba, %w", size, ErrFormat)
	case fitsRGBA(data):
		return Auto, fmt.Errorf("%d bytes could be %d colours with alpha (rgba), or %d without (rgb); %w", size, size/4, count, ErrFormat)
	case !usual && !namedAsPalette:
		return Auto, fmt.Errorf("the file has no known heading, and %d bytes are not a usual size for a palette; if it is raw colours (rgb, vga or rgba), %w", size, ErrFormat)
	case slices.Max(data) <= maxVGA:
		return VGA, nil
	}
	return RGB, nil
}

// fitsRGBA reports whether every fourth byte looks like alpha: opaque, but for at
// most one transparent entry.
func fitsRGBA(data []byte) bool {
	if len(data)%4 != 0 || len(data) > 4*256 {
		return false
	}
	var alphas [256]int
	for c := range slices.Chunk(data, 4) {
		alphas[c[3]]++
	}
	return alphas[0xff] > alphas[0] && alphas[0xff]+min(alphas[0], 1) == len(data)/4
}

// otherFormat names files that people mistake for palettes.
func otherFormat(data []byte) string {
	for magic, name := range map[string]string{
		"\xff\xd8\xff\xe0": "a JPEG image", "\xff\xd8\xff\xe1": "a JPEG image", "\xff\xd8\xff\xdb": "a JPEG image",
		"8BPS": "a Photoshop image", "PK\x03\x04": "a zip archive",
		"\x1f\x8b\x08": "a gzip file", "%PDF": "a PDF file", "\x7fELF": "a program",
	} {
		if bytes.HasPrefix(data, []byte(magic)) {
			return name
		}
	}
	if len(data) > 8 && binary.LittleEndian.Uint32(data) == uint32(len(data)) && string(data[4:6]) == "\xe0\xa5" {
		return "an Aseprite sprite"
	}
	return ""
}
