package main

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/blit8/blit8/internal/rgb565"
)

func TestConvertKeepsIndices(t *testing.T) {
	t.Chdir(t.TempDir())
	magenta := color.RGBA{255, 0, 255, 255}
	m := &image.Paletted{Pix: []uint8{3, 0, 2, 1}, Stride: 4, Rect: image.Rect(0, 0, 4, 1), Palette: color.Palette{magenta, red, blue, red}}
	write(t, "p.hex", "ff00ff\nff0000\n0000ff\nff0000\n")
	for _, path := range []string{"m.png", "m.bmp", "m.gif"} {
		save(t, path, m)
	}
	var part strings.Builder
	must(t, gif.EncodeAll(&part, &gif.GIF{Image: []*image.Paletted{m}, Delay: []int{0}, Config: image.Config{Width: 5, Height: 1, ColorModel: m.Palette}}))
	write(t, "part.gif", part.String())
	save(t, "full.png", &image.RGBA{Pix: []uint8{255, 0, 255, 255, 0, 0, 255, 255}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)})

	for line, want := range map[string][]uint8{
		"-palette m.png m.png":                                m.Pix,
		"-palette m.bmp -key 0 m.gif":                         m.Pix,
		"-palette p.hex -key 0 -dither m.bmp":                 m.Pix,
		"-palette p.hex part.gif":                             {3, 0, 2, 1, 4},
		"-palette p.hex -key 0 -transparent #FF00FF full.png": {0, 2},
		"-palette p.hex -transparent ff00ff full.png":         {4, 2},
	} {
		if succeeds(t, "convert -o out.png "+line); !bytes.Equal(indexed(t, "out.png").Pix, want) {
			t.Errorf("%s gives %v, want %v", line, indexed(t, "out.png").Pix, want)
		}
	}
}

func TestThePalettesNameAndFormatAreUsed(t *testing.T) {
	inWorkspace(t)
	write(t, "dark.act", "\x10\x20\x30"+strings.Repeat("\x00", 765))
	for line, want := range map[string]color.NRGBA{
		"dark.act":                     {0x10, 0x20, 0x30, 255},
		"dark.act -palette-format vga": {0x41, 0x82, 0xc3, 255},
		"nes.pal -palette-format nes":  {0x80, 0, 0xff, 255},
	} {
		succeeds(t, "convert -o out.png c.jpg -palette "+line)
		if got := color.NRGBAModel.Convert(indexed(t, "out.png").Palette[0]); got != want {
			t.Errorf("%s starts with %v, want %v", line, got, want)
		}
	}
}

func TestAJPEGIsTurnedUpright(t *testing.T) {
	t.Chdir(t.TempDir())
	m := image.NewGray(image.Rect(0, 0, 32, 16))
	for i := range 8 * 8 {
		m.SetGray(i%8, i/8, color.Gray{255})
	}
	save(t, "plain.jpg", m)
	for orientation, white := range map[string]image.Point{"\x01": {0, 0}, "\x03": {31, 15}, "\x06": {15, 0}, "\x08": {0, 31}} {
		exif := "\xff\xe1\x00\x22Exif\x00\x00II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00" + orientation + "\x00\x00\x00\x00\x00\x00\x00"
		write(t, "turned.jpg", "\xff\xd8"+exif+string(read(t, "plain.jpg")[2:]))
		if succeeds(t, "convert turned.jpg"); indexed(t, "turned.indexed.png").ColorIndexAt(white.X, white.Y) != 255 {
			t.Errorf("orientation %q: the white corner is not at %v", orientation, white)
		}
	}
}

func TestRawOutput(t *testing.T) {
	inWorkspace(t)
	save(t, "half.png", &image.NRGBA{Pix: []uint8{255, 0, 0, 132}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)})
	for line, want := range map[string]string{
		"a.png":                    "\xf8\x00\x00\x00\x00\x1f",
		"a.png -format rgb565le":   "\x00\xf8\x00\x00\x1f\x00",
		"a.png b.gif":              "\xf8\x00\x00\x00\x00\x1f\xf8\x00\x00\x00\x00\x1f",
		"a.png -background 0f0f0f": "\xf8\x00\x08\x61\x00\x1f",
		"a.png -background 00ff00 -transparent 0000ff": "\xf8\x00\x07\xe0\x07\xe0",
		"half.png -background 0000ff":                  "\x80\x0f",
		"a.png -palette a.png":                         "\xf8\x00\x00\x00\x00\x1f",
		"a.png -palette two.hex -background 00ff00":    "\xf8\x00\x07\xe0\x00\x1f",
		"a.png -palette rgb332":                        "\xf8\x00\x00\x00\x00\x1f",
		"a.png -palette rgb332 -background 0f0f0f":     "\xf8\x00\x08\x61\x00\x1f",
		"a.png -palette default":                       "\xe0\xe0\xf8\xf8\x18\x18",
	} {
		for _, dither := range []string{"", " -dither"} {
			if got := succeeds(t, "convert -o - -format rgb565be "+line+dither); got != want {
				t.Errorf("%s%s gives %x, want %x", line, dither, got, want)
			}
		}
	}
	if succeeds(t, "convert -o x.rgb565 a.png"); string(read(t, "x.rgb565")) != "\x00\xf8\x00\x00\x1f\x00" {
		t.Errorf("the extension alone gives %x", read(t, "x.rgb565"))
	}
}

func TestRawDitheringHasAll16Bits(t *testing.T) {
	t.Chdir(t.TempDir())
	dithered := func(colorAt func(x, y int) color.RGBA) []byte {
		m := image.NewRGBA(image.Rect(0, 0, 256, 256))
		for i := range 1 << 16 {
			m.SetRGBA(i&255, i>>8, colorAt(i&255, i>>8))
		}
		save(t, "in.png", m)
		return []byte(succeeds(t, "convert -o - -format rgb565le -dither in.png"))
	}
	exact := dithered(func(x, y int) color.RGBA { return rgb565.Widen(uint16(y<<8 | x)) })
	for i := range 1 << 16 {
		if got := binary.LittleEndian.Uint16(exact[2*i:]); got != uint16(i) {
			t.Fatalf("%#04x needs no dithering, but became %#04x", i, got)
		}
	}
	// Eight bands of grey, which all have the same red and blue without dithering.
	grey := func(y int) uint8 { return uint8(96 + y/32) }
	bands := dithered(func(_, y int) color.RGBA { return color.RGBA{grey(y), grey(y), grey(y), 255} })
	for y := 0; y < 256; y += 32 {
		var means [3]float64
		for pixel := range slices.Chunk(bands[512*y:512*(y+32)], 2) {
			c := rgb565.Widen(binary.LittleEndian.Uint16(pixel))
			for i, v := range []uint8{c.R, c.G, c.B} {
				if means[i] += float64(v) / (256 * 32); math.Abs(float64(v)-float64(grey(y))) > 9 {
					t.Fatalf("grey %d became %v, over one step away", grey(y), c)
				}
			}
		}
		if want := float64(grey(y)); slices.Max(means[:]) > want+0.25 || slices.Min(means[:]) < want-0.25 {
			t.Errorf("grey %v averages %.2f", want, means)
		}
	}
}

func TestImagesOnStandardOutput(t *testing.T) {
	inWorkspace(t)
	succeeds(t, "convert -o x.png a.png")
	if got := succeeds(t, "convert -o - a.png"); got != string(read(t, "x.png")) {
		t.Errorf("standard output has %q", got)
	}
	succeeds(t, "demo -size 9x9 -frames 2 -tier generic -o x.gif")
	if got := succeeds(t, "demo -size 9x9 -frames 2 -o -"); got != string(read(t, "x.gif")) {
		t.Errorf("standard output has %q", got)
	}
}

func TestACommandCanBeRunAgain(t *testing.T) {
	for _, lines := range [][2]string{
		{"convert a.png b.gif", "convert a.indexed.png a.png b.gif b.indexed.png"},
		{"convert -o out a.png b.gif", "convert -o out a.png b.gif out/a.png"},
		{"convert -o . b.gif", "convert -o . b.gif b.png"},
		{"convert -format rgb565le a.png", "convert -format rgb565le a.png a.rgb565"},
		{"tables -levels 2", "tables -levels 2"},
		{"demo -size 9x9 -frames 1 -tier generic", "demo -size 9x9 -frames 1 -tier generic"},
	} {
		t.Chdir(t.TempDir())
		save(t, "a.png", sprite)
		save(t, "b.gif", sprite)
		write(t, "p.hex", "000080\n800000\n")
		succeeds(t, lines[0])
		before := snapshot(t)
		succeeds(t, lines[1]+" -palette p.hex")
		if after := snapshot(t); len(after) != len(before) || maps.Equal(after, before) {
			t.Errorf("%s did not just replace its results: it left %v", lines[1], slices.Sorted(maps.Keys(after)))
		}
	}
}

func TestPixelsThatLookLikeTextAreStillRaw(t *testing.T) {
	for data, want := range map[string]bool{"AABBzz  ": false, "aBaBaB": false, "ab\x00c": false, "notes\n": true} {
		if isText([]byte(data)) != want {
			t.Errorf("isText(%q) is not %v", data, want)
		}
	}
}
