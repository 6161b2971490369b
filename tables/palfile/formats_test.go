package palfile_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/image/bmp"

	"github.com/blit8/blit8/tables/palfile"
)

var black, white = color.RGBA{0, 0, 0, 255}, color.RGBA{255, 255, 255, 255}

func bigEndian[T uint16 | uint32 | float32](values ...T) string {
	data, _ := binary.Append(nil, binary.BigEndian, values)
	return string(data)
}

func words(values ...uint16) string { return bigEndian(values...) }

func aseBlock(kind uint16, body string) string { return words(kind, 0, uint16(len(body))) + body }

func aseColor(model string, values ...float32) string {
	return aseBlock(1, words(2, 'x', 0)+model+bigEndian(values...)+words(2))
}

func ase(blocks ...string) string {
	return "ASEF" + words(1, 0, 0, uint16(len(blocks))) + strings.Join(blocks, "")
}

func swatchFiles() map[string]color.Palette {
	first, second, name := words(0, 0xffff, 0, 0x1010, 0), words(0, 0, 0xaa00, 0xff00, 0), words(0, 2, 'x', 0)
	version1, version2 := words(1, 2)+first+second, words(2, 2)+first+name+second+name
	return map[string]color.Palette{
		version1: opaque, version2: opaque, version1 + version2: opaque, version2 + "8BIMphry": opaque,
		words(1, 3, 1, 0x8e38, 0xffff, 0xffff, 0, 8, 10000, 0, 0, 0, 7, 5429, 8081, 6989, 0): {opaque[1], black, color.RGBA{255, 0, 0, 255}},

		ase(aseBlock(0xc001, words(1, 0)), aseColor("RGB ", 1, 0, 16.0/255), aseColor("RGB ", 0, 0.6667, 1), aseBlock(0xc002, "")): opaque,
		ase(aseColor("Gray", 1), aseColor("LAB ", 0.5, 0, 0)):                                                                      {white, color.RGBA{119, 119, 119, 255}},
	}
}

// pcx returns an image of one pixel.
func pcx(bits, planes uint8, headerPalette, ending string) string {
	header := make([]byte, 128)
	copy(header, []byte{10, 5, 1, bits})
	copy(header[16:], headerPalette)
	header[65], header[66] = planes, 2
	return string(header) + strings.Repeat("\x00\x00", int(planes)) + ending
}

// picture returns a true-colour image of squares, whose colours are digits that index opaque.
func picture(side int, rows ...string) image.Image {
	m := image.NewRGBA(image.Rect(0, 0, side*len(rows[0]), side*len(rows)))
	for y := range m.Rect.Dy() {
		for x := range m.Rect.Dx() {
			m.Set(x, y, opaque[rows[y/side][x/side]-'0'])
		}
	}
	return m
}

func padded(p color.Palette, length int) color.Palette {
	return slices.Concat(p, slices.Repeat(color.Palette{black}, length-len(p)))
}

func images() map[string]color.Palette {
	bmpOf := func(m image.Image) string { return encoded(func(b *bytes.Buffer) error { return bmp.Encode(b, m) }) }
	repeats := color.Palette{opaque[0], opaque[0], opaque[1]}
	return map[string]color.Palette{
		pngOf(picture(1, "001")):                     repeats,
		pngOf(picture(1, "0", "0", "1")):             repeats,
		pngOf(picture(8, "001")):                     repeats,
		bmpOf(picture(1, "001")):                     repeats,
		pngOf(picture(1, "0011", "0100")):            opaque,
		pngOf(picture(1, strings.Repeat("01", 200))): opaque,

		bmpOf(image.NewPaletted(image.Rect(0, 0, 1, 1), opaque)): padded(opaque, 256),

		pcx(8, 1, "", "\x0c"+triples+strings.Repeat("\x00", 762)): padded(opaque, 256),
		pcx(1, 4, triples, ""): padded(opaque, 16),
		pcx(4, 1, triples, ""): padded(opaque, 16),
		pcx(1, 1, "", ""):      {black, white},
	}
}

func TestNamesAndNamedFormats(t *testing.T) {
	const dark = "\x3f\x00\x04\x00\x2a\x3f"
	asStored := color.Palette{color.RGBA{63, 0, 4, 255}, color.RGBA{0, 42, 63, 255}}
	fill := func(start string, size int) string { return start + strings.Repeat("\x00", size-len(start)) }
	rgba := strings.Repeat("\xff\x00\x10\xff", 12)
	for _, c := range []struct {
		name, data string
		format     palfile.Format
		want       color.Palette
		mistake    string
	}{
		{name: "a.pal", data: triples, want: opaque},
		{name: "a.PAL", data: dark, want: opaque},
		{name: "a.vga", data: dark, want: opaque},
		{name: "a.rgb", data: dark, want: asStored},
		{name: "a.act", data: fill(dark, 768), want: padded(asStored, 256)},
		{name: "a.act", data: strings.Repeat("AAA", 256), want: slices.Repeat(color.Palette{color.RGBA{65, 65, 65, 255}}, 256)},
		{name: "a.act", data: "ff0010\n00aaff\n", want: opaque},
		{name: "a.pal", data: "\xff\xfe\x41\x4e\x42\x4e", want: color.Palette{color.RGBA{255, 254, 65, 255}, color.RGBA{78, 66, 78, 255}}}, // not UTF-16
		{name: "a.lmp", data: fill(triples, 3*768), want: padded(opaque, 256)},
		{name: "a.pal", data: rgba[:16], want: slices.Repeat(opaque[:1], 4)},
		{name: "a.rgba", data: "\xff\x00\x10\xff\x00\xaa\xff\x00", want: keyed},
		{name: "a.rgba", data: "\xff\x00\x10\x00\x00\xaa\xff\x00", want: opaque},
		{name: "a.bin", data: fill(dark, 768), format: palfile.ACT, want: padded(asStored, 256)},
		{name: "a.act", data: fill(dark, 768), format: palfile.VGA, want: padded(opaque, 256)},
		{name: "a.pal", data: fill(triples, 1536), format: palfile.NES, want: padded(opaque, 64)},
		{name: "a.pal", data: fill(triples, 1536), format: palfile.RGB, want: padded(opaque, 256)},
		{name: "a.pal", data: rgba, format: palfile.RGBA, want: slices.Repeat(opaque[:1], 12)},

		{name: "a.bin", data: triples, mistake: "not a usual size for a palette; if it is raw colours (rgb, vga or rgba), its format must be named"},
		{name: "a.pal", data: rgba, mistake: "12 colours with alpha (rgba), or 16 without (rgb); its format must be named"},
		{name: "a.pal", data: fill(triples, 1536), mistake: "two palettes of 256 colours (rgb or vga reads the first), or 512 NES colours (nes reads the 64 without emphasis); its format must be named"},
		{name: "a.pal", data: fill(triples, 900), mistake: "has 300 colours"},
		{name: "a.act", data: triples, mistake: "768 or 772 bytes, not 6"},
		{name: "a.aco", data: words(1, 9, 0, 1, 2, 3), mistake: "cut short"},
		{name: "a.aco", data: words(1, 1, 2, 0, 0, 0, 0), mistake: "swatch 1 is in CMYK"},
		{name: "a.ase", data: ase(aseColor("CMYK", 0, 0, 0, 1)), mistake: "CMYK"},
		{name: "a.ase", data: ase(aseColor("RGB ", 0, 0, 0))[:30], mistake: "cut short"},
		{name: "a.ase", data: fill("\x10\x00\x00\x00\xe0\xa5", 16), mistake: "Aseprite sprite"},
		{name: "a", data: fill(pcx(8, 1, "", ""), 768), mistake: "does not end in a palette"},
		{name: "a", data: pcx(8, 3, "", ""), mistake: "24 bits a pixel, has no palette"},
		{name: "a", data: triples, format: palfile.VGA, mistake: "byte 0 is 255"},
		{name: "a", data: triples, format: palfile.GIMP, mistake: "GIMP Palette"},
		{name: "a", data: triples, format: 99, mistake: "unknown Format(99)"},
	} {
		file, err := fstest.MapFS{c.name: {Data: []byte(c.data)}}.Open(c.name)
		if err != nil {
			t.Fatal(err)
		}
		got, err := palfile.ReadAs(file, c.format)
		if !slices.Equal(got, c.want) || !strings.Contains(fmt.Sprint(err), c.mistake) ||
			errors.Is(err, palfile.ErrFormat) != strings.HasSuffix(c.mistake, "must be named") {
			t.Errorf("%s, %.20q as %v: got %d colours, %.4v, with error %v", c.name, c.data, c.format, len(got), got, err)
		}
	}
}

func TestFormatNames(t *testing.T) {
	for want := palfile.Auto; want <= palfile.NES; want++ {
		var got palfile.Format
		name, _ := want.MarshalText()
		if err := got.UnmarshalText(bytes.ToUpper(name)); err != nil || got != want {
			t.Errorf("%s came back as %v, with error %v", name, got, err)
		}
	}
	if err := new(palfile.Format).UnmarshalText([]byte("tga")); !strings.Contains(fmt.Sprint(err), "gimp, jasc") {
		t.Errorf("an unknown name gives the error %v", err)
	}
}
