package palfile_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/blit8/blit8/tables/palfile"
)

var (
	opaque = color.Palette{color.RGBA{255, 0, 16, 255}, color.RGBA{0, 170, 255, 255}}
	keyed  = color.Palette{opaque[0], color.NRGBA{0, 170, 255, 0}}
)

const triples = "\xff\x00\x10\x00\xaa\xff"

var texts = map[string]color.Palette{
	"GIMP Palette\n255 0 16\n0 170 255\n": opaque,
	"GIMP Palette\nName: Caf\xe9: 2\nColumns: 4\n#\n# 1 2 3\n255   0  16 Red 2\n  0 170 255 128 bit blue\n": opaque,
	"GIMP Palette\nChannels: RGBA\n255 0 16 255 Red\n0 170 255 0 Clear\n":                                   keyed,
	"JASC-PAL\n0100\n2\n255 0 16\n0 170 255\n":                                                              opaque,
	"JASC-PAL\n0100\n2\n255 0 16 255\n0 170 255 0\n":                                                        keyed,
	"ff0010\n00aaff\n":                   opaque,
	"# two colours\n#ff0010\n0x00aaff\n": opaque,
	";paint.net Palette File\n; Colors: 2\nFFFF0010\n0000AAFF ; clear\n": keyed,
}

// savings are the ways that editors store the same text.
var savings = []func(string) string{
	func(s string) string { return s },
	func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
	func(s string) string { return "\ufeff" + strings.TrimSuffix(s, "\n") },
	func(s string) string { return "\n" + strings.ReplaceAll(s, "\n", " \n\n\t") },
	func(s string) string { return strings.ReplaceAll(s, " ", "\t") },
	func(s string) string { return s + "\x1a" },
	strings.ToUpper,
	strings.ToLower,
	func(s string) string {
		data, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff"+s)))
		return string(data)
	},
}

func encoded(encode func(*bytes.Buffer) error) string {
	var b bytes.Buffer
	if err := encode(&b); err != nil {
		panic(err)
	}
	return b.String()
}

func pngOf(m image.Image) string {
	return encoded(func(b *bytes.Buffer) error { return png.Encode(b, m) })
}

func binaries() map[string]color.Palette {
	padding, dot := strings.Repeat("\x00", 762), image.Rect(0, 0, 1, 1)
	full := append(slices.Clone(opaque), slices.Repeat(color.Palette{color.RGBA{A: 255}}, 254)...)
	local := encoded(func(b *bytes.Buffer) error {
		return gif.EncodeAll(b, &gif.GIF{Image: []*image.Paletted{image.NewPaletted(dot, opaque)}, Delay: []int{0}})
	})
	return map[string]color.Palette{
		triples + padding[:42]: full[:16],
		triples + padding:      full,
		triples + padding + strings.Repeat("\x07", 13*768): full,
		"\x3f\x00\x04\x00\x2a\x3f" + padding:               full,
		triples + padding + "\x00\x02\x00\x01":             keyed,
		triples + padding + "\x00\x02\x00\x00":             opaque,
		triples + padding + "\x01\x00\xff\xff":             full,
		"RIFF\x00\x00\x00\x00PAL LIST\x01\x00\x00\x00x\x00data\x0c\x00\x00\x00\x00\x03\x02\x00\xff\x00\x10\x00\x00\xaa\xff\x04": opaque,
		pngOf(image.NewPaletted(dot, keyed)): keyed,
		local:                                opaque,
		"GIF89a\x01\x00\x01\x00\x80\x00\x00" + triples + "\x21\xf9\x04\x01\x00\x00\x01\x00\x2c\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x02\x44\x01\x00\x3b": keyed,
	}
}

func TestEveryForm(t *testing.T) {
	files := binaries()
	maps.Copy(files, swatchFiles())
	maps.Copy(files, images())
	for text, want := range texts {
		for _, save := range savings {
			files[save(text)] = want
		}
	}
	for file, want := range files {
		if got, err := palfile.Read(strings.NewReader(file)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%.60q gives %.4v, with error %v", file, got, err)
		}
	}
}

var mistakes = map[string]string{
	"":                           "no colours",
	"GIMP Palette\nName: x\n":    "no colours",
	"GIMP Palette\n\n1 2 256\n":  `line 3: "256" is not a whole number`,
	"GIMP Palette\r\n1 2\r\n":    `line 2: "1 2" is not 3 numbers`,
	"JASC-PAL\n0100\n3\n1 2 3\n": "line 3: the count is \"3\", but 1 colours follow",
	"JASC-PAL\n0200\n1\n1 2 3\n": "line 2: the JASC version",
	"JASC-PAL\n":                 "ends before",
	"ff0010\nff001\n":            "line 2",
	"hello world\n":              "line 1",
	"これはパレットではありません": "line 1",
	"#ff001080\n":                           "could be #RRGGBBAA or #AARRGGBB",
	strings.Repeat("ff0010\n", 257):         "has 257 colours",
	strings.Repeat("\x80", 900):             "not a usual size",
	strings.Repeat("\x80", 3*768):           "not a usual size",
	"\x00\x01":                              "not a whole number of RGB triples",
	"\xff\xd8\xff\xe0\x00\x10":              "JPEG",
	"\x89PNG\r\n":                           "damaged PNG",
	"GIF89a\xff\xff\xff\xff\x00\x00\x00":    "65535×65535, over the limit",
	"RIFF\x00\x00\x00\x00WAVE":              "not a palette",
	strings.Repeat("\n", palfile.MaxSize+1): "1 MiB",
	"RIFF\x00\x00\x00\x00PAL data\x00\x00\x00\x00\x00\x03\x02\x00\x01\x02\x03\x04": "after 1 of its 2 colours",
}

func TestErrorsNameTheCause(t *testing.T) {
	for file, want := range mistakes {
		if p, err := palfile.Read(strings.NewReader(file)); p != nil || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.60q: the error is %v, want one with %q", file, err, want)
		}
	}
}

// FuzzRead checks that whatever is accepted is a palette, which survives being
// saved as text and read again.
func FuzzRead(f *testing.F) {
	for _, files := range []map[string]color.Palette{texts, binaries(), swatchFiles(), images()} {
		for file := range files {
			f.Add([]byte(file))
		}
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		p, err := palfile.Read(bytes.NewReader(file))
		if (err == nil) != (len(p) >= 1 && len(p) <= 256) {
			t.Fatalf("%d colours, with error %v", len(p), err)
		}
		for format := palfile.GIMP; format <= palfile.NES; format++ {
			if p, err := palfile.ReadAs(bytes.NewReader(file), format); (err == nil) != (len(p) >= 1 && len(p) <= 256) {
				t.Fatalf("as %v: %d colours, with error %v", format, len(p), err)
			}
		}
		var text strings.Builder
		for _, entry := range p {
			c := color.NRGBAModel.Convert(entry).(color.NRGBA)
			fmt.Fprintf(&text, "%02x%02x%02x%02x\n", c.A, c.R, c.G, c.B)
		}
		if again, _ := palfile.Read(strings.NewReader(text.String())); !slices.Equal(again, p) {
			t.Fatalf("%v came back as %v", p, again)
		}
	})
}
