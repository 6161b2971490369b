package main

import (
	"bytes"
	"image"
	"image/color"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/blit8/blit8/internal/pictures"
	"github.com/blit8/blit8/internal/quantize"
	"github.com/blit8/blit8/internal/rgb565"
)

func TestPaletteFiles(t *testing.T) {
	inWorkspace(t)
	for line, want := range map[string]string{
		"-o p.hex":        "ff0000\n0000ff\n",
		"-o p.PAL":        "JASC-PAL\r\n0100\r\n2\r\n255 0 0\r\n0 0 255\r\n",
		"-o p.gpl":        "GIMP Palette\nName: blit8\nColumns: 16\n#\n255   0   0\tIndex 0\n  0   0 255\tIndex 1\n",
		"-o p.hex -key 0": "00ff00ff\nffff0000\nff0000ff\n",
		"-o p.hex -key 0 -fixed #111111,3=FFFFFF": "00ff00ff\nff111111\nffff0000\nffffffff\nff0000ff\n",
		"-o p.hex -fixed two.hex":                 "0000ff\nff0000\n",
		"-o p.hex -transparent ff0000":            "0000ff\n",
		"-o p.hex -colors 2":                      "800080\n",
	} {
		succeeds(t, "palette a.png b.gif "+line)
		if got := string(read(t, strings.Fields(line)[1])); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
	if got := succeeds(t, "palette -o - a.png"); got != "ff0000\n0000ff\n" {
		t.Errorf("standard output has %q", got)
	}
}

func TestPaletteThenConvertIsAuto(t *testing.T) {
	inWorkspace(t)
	save(t, "hills.png", pictures.Painted(90, 60))
	for _, recipe := range []string{"-colors 20", "-effects 0.25", "-colors 40 -key 5 -fixed 000000"} {
		succeeds(t, "convert -ordered -palette auto -o auto/ a.png hills.png "+recipe)
		for _, file := range []string{"p.gpl", "p.pal", "p.hex", "p.png"} {
			succeeds(t, "palette a.png hills.png -o "+file+" "+recipe)
			succeeds(t, "convert -ordered -o steps/ a.png hills.png -palette "+file)
			for _, name := range []string{"a.png", "hills.png"} {
				got, want := indexed(t, "steps/"+name), indexed(t, "auto/"+name)
				opaque := func(p color.Palette) color.Palette { return slices.DeleteFunc(p, isTransparent) }
				if !bytes.Equal(got.Pix, want.Pix) || len(got.Palette) != len(want.Palette) || !slices.Equal(opaque(got.Palette), opaque(want.Palette)) {
					t.Errorf("%s: %s through %s differs from -palette auto", recipe, name, file)
				}
			}
		}
	}
}

func TestPaletteReportsAndCanRunAgain(t *testing.T) {
	inWorkspace(t)
	save(t, "hills.png", pictures.Painted(90, 60))
	want := regexp.MustCompile(`^a.png: exact\nhills.png: PSNR 3\d\.\d\d dB, RMS error \d\.\d\d, largest error \d+\nWrote p.png: 63 colours, and the key at index 63\n$`)
	for _, swatch := range []string{"", " p.png"} {
		if got := succeeds(t, "palette -colors 64 -fixed ff0000,0000ff -o p.png a.png hills.png"+swatch); !want.MatchString(got) {
			t.Errorf("the report is\n%s", got)
		}
	}
}

func TestPaletteRefusesBadInput(t *testing.T) {
	inWorkspace(t)
	art := read(t, "a.png")
	for line, want := range map[string]string{
		"palette a.png":                                           "-o must name",
		"palette -o p.txt a.png":                                  "-o must name",
		"palette -o p.hex":                                        "no images",
		"palette -o p.hex a.png cut.png":                          "cut.png: cannot decode",
		"palette -o p.hex a.png missing.png":                      "missing.png",
		"palette -o p.hex huge.gif":                               "past the limit",
		"palette -o p.hex -colors 0 a.png":                        "from 1 to 256",
		"palette -o p.hex -colors 1 a.png":                        "no room",
		"palette -o p.hex -effects 25 a.png":                      "such as 0.25",
		"palette -o p.hex -colors 8 -key 8 a.png":                 "-key 8",
		"palette -o p.hex -colors 8 -fixed 8=000000 a.png":        "index 8",
		"palette -o p.hex -fixed 000000,0=ffffff a.png":           "twice",
		"palette -o p.hex -fixed fff a.png":                       "six hex digits",
		"palette -o p.hex -fixed junk.bin a.png":                  "junk.bin",
		"palette -o two.hex -fixed two.hex a.png":                 "is an input",
		"palette -o a.png a.png b.gif":                            "is an input",
		"palette -o a.png b.gif":                                  "not an earlier result",
		"convert -colors 8 -o out/ a.png":                         "need -palette auto",
		"convert -palette auto -o out/ a.png cut.png":             "cut.png: cannot decode",
		"convert -palette auto -palette-format vga -o out/ a.png": "needs a file in -fixed",
	} {
		var out, errOut strings.Builder
		if run(strings.Fields(line), &out, &errOut) == 0 || out.Len() > 0 || strings.Count(errOut.String(), "\n") != 1 || !strings.Contains(errOut.String(), want) {
			t.Errorf("%s: prints %q and %q, want one error with %q", line, &out, &errOut, want)
		}
		for _, path := range []string{"p.hex", "out"} {
			if _, err := os.Stat(path); err == nil || !bytes.Equal(read(t, "a.png"), art) {
				t.Fatalf("%s: a file was written", line)
			}
		}
	}
}

func TestOrderedRawMixesToTheColour(t *testing.T) {
	for v := range 256 {
		c, sum := color.RGBA{uint8(v), uint8(v), uint8(v), 0xff}, image.Point{}
		exact := rgb565.Widen(uint16(v * 257))
		for i := range 16 {
			rank := quantize.Rank(i, i/4)
			got := rgb565.Widen(packOrdered(c, rank))
			if sum = sum.Add(image.Pt(int(got.R), int(got.G))); packOrdered(exact, rank) != uint16(v*257) {
				t.Fatalf("%v, which RGB565 has, is dithered", exact)
			}
		}
		if (sum.X+8)/16 != v || (sum.Y+8)/16 != v {
			t.Errorf("16 pixels of %d sum to %v", v, sum)
		}
	}
	inWorkspace(t)
	save(t, "sky.png", pictures.Gradient(16, 16))
	const raw = "convert -format rgb565le -o - sky.png"
	if got := succeeds(t, raw+" -ordered"); got == succeeds(t, raw) || got == succeeds(t, raw+" -dither") {
		t.Error("-ordered does nothing of its own to raw output")
	}
}
