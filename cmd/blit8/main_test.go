package main

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/image/bmp"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
	"github.com/blit8/blit8/tables"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func write(t *testing.T, path, data string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, []byte(data), 0o666))
}

func save(t *testing.T, path string, m image.Image) {
	t.Helper()
	var data strings.Builder
	must(t, map[string]func(io.Writer, image.Image) error{
		".png": png.Encode, ".bmp": bmp.Encode,
		".gif": func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) },
		".jpg": func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) },
	}[filepath.Ext(path)](&data, m))
	write(t, path, data.String())
}

func indexed(t *testing.T, path string) *image.Paletted {
	t.Helper()
	m, err := png.Decode(bytes.NewReader(read(t, path)))
	must(t, err)
	return m.(*image.Paletted)
}

func succeeds(t *testing.T, line string) string {
	t.Helper()
	var out strings.Builder
	if status := run(strings.Fields(line), &out, &out); status != 0 {
		t.Fatalf("%s: status %d: %s", line, status, &out)
	}
	return out.String()
}

var (
	red, blue = color.RGBA{255, 0, 0, 255}, color.RGBA{0, 0, 255, 255}
	// sprite is red, transparent and blue.
	sprite = &image.Paletted{Pix: []uint8{0, 1, 2}, Stride: 3, Rect: image.Rect(0, 0, 3, 1), Palette: color.Palette{red, color.NRGBA{}, blue}}
)

// inWorkspace moves to a new folder with some inputs.
func inWorkspace(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, path := range []string{"a.png", "b.gif", "c.jpg", "d.bmp", "art/tiles/t.png", "art/sprites/s.gif", "mixed/tiles/t.png", "other/a.png"} {
		save(t, path, sprite)
	}
	save(t, "mixed/sprites/s.png", &image.Paletted{Pix: []uint8{0}, Stride: 1, Rect: image.Rect(0, 0, 1, 1), Palette: color.Palette{blue}})
	save(t, "rgb/tiles/t.png", image.NewRGBA(sprite.Rect))
	write(t, "art/tiles/.DS_Store", "junk")
	write(t, "two.hex", "0000ff\nff0000\n")
	write(t, "tables/gray.bin", "0000ff\n")
	write(t, "junk.bin", strings.Repeat("\x00\x9c\x17", 100))
	write(t, "nes.pal", strings.Repeat("\x80\x00\xff", 512))
	write(t, "demo.gif", string(read(t, "b.gif")))
	write(t, "c.indexed.png", string(read(t, "rgb/tiles/t.png")))
	write(t, "a.rgb565", "my notes")
	write(t, "b.rgb565", string(read(t, "d.bmp")))
	write(t, "mine/preview.png", string(read(t, "a.png")))
	write(t, "cut.png", string(read(t, "a.png")[:70]))
	write(t, "huge.gif", "GIF89a\xff\xff\xff\xff\x00\x00\x00")
}

func TestDemoIsTheSameOnEveryTier(t *testing.T) {
	inWorkspace(t)
	must(t, os.Remove("demo.gif"))
	out := succeeds(t, "demo -size 320x240 -frames 3")
	want := read(t, "demo.gif")
	g, err := gif.DecodeAll(bytes.NewReader(want))
	if must(t, err); len(g.Image) != 3 || g.Config.Width != 320 || bytes.Equal(g.Image[0].Pix, g.Image[2].Pix) {
		t.Error("the GIF is not three moving frames of the right size")
	}
	for _, tier := range kernels.Available() {
		succeeds(t, "demo -size 320x240 -frames 3 -o tier.gif -tier "+tier.String())
		if !bytes.Equal(read(t, "tier.gif"), want) || !strings.Contains(out, tier.String()) {
			t.Errorf("%v has another picture, or no frame rate in:\n%s", tier, out)
		}
	}
	succeeds(t, "demo -size 320x240 -frames 1 -o all.png")
	succeeds(t, "demo -size 320x240 -frames 1 -o some.png -layers terrain")
	if !bytes.Equal(indexed(t, "all.png").Pix, g.Image[0].Pix) || bytes.Equal(indexed(t, "some.png").Pix, g.Image[0].Pix) {
		t.Error("the PNG is not the first frame, or -layers does nothing")
	}
	succeeds(t, "demo -size 99x99 -frames 1 -o art.png -art art")
	if m := indexed(t, "art.png"); slices.Contains(m.Pix, 1) || m.Palette[2] != blue {
		t.Error("-art shows the key, or has another palette")
	}
}

func TestTimingStopsAfterOneTurn(t *testing.T) {
	for frameTime, want := range map[time.Duration]int{time.Millisecond: 64, 25 * time.Millisecond: 4, time.Second: 1} {
		var clock time.Time
		drawn := 0
		rate := frameRate(64, func() time.Time { return clock }, func(int) { clock, drawn = clock.Add(frameTime), drawn+1 })
		if drawn != want || int(rate+0.5) != int(time.Second/frameTime) {
			t.Errorf("at %v a frame, %d frames gave a rate of %v", frameTime, drawn, rate)
		}
	}
}

func TestConvert(t *testing.T) {
	inWorkspace(t)
	if out := succeeds(t, "convert a.png b.gif c.jpg d.bmp -palette two.hex -o out"); !strings.Contains(out, "[4/4] d.bmp") {
		t.Errorf("the progress is %q", out)
	}
	succeeds(t, "convert a.png")
	succeeds(t, "convert -key 1 -dither -palette two.hex -o keyed.png a.png")
	for path, want := range map[string][]uint8{
		"out/a.png": {1, 2, 0}, "out/b.png": {1, 2, 0}, "out/d.png": {1, 0, 0}, "keyed.png": {0, 1, 0}, "a.indexed.png": {224, tables.DefaultKey, 24},
	} {
		m := indexed(t, path)
		if _, _, _, alpha := m.At(1, 0).RGBA(); !bytes.Equal(m.Pix, want) || (alpha == 0) != (path != "out/d.png") {
			t.Errorf("%s has %v, want %v, and alpha %d in the middle", path, m.Pix, want, alpha)
		}
	}
}

func TestABatchGoesOnPastAFailure(t *testing.T) {
	inWorkspace(t)
	var messages strings.Builder
	status := run(strings.Fields("convert -o out cut.png a.png"), io.Discard, &messages)
	if indexed(t, "out/a.png"); status != 1 || !strings.Contains(messages.String(), "cut.png") || !strings.Contains(messages.String(), "1 of 2") {
		t.Errorf("status %d, and %q", status, &messages)
	}
}

func TestTables(t *testing.T) {
	inWorkspace(t)
	succeeds(t, "tables -levels 3 -reserve 0,250-255 -o x")
	succeeds(t, "tables -levels 3 -reserve 0,250-255 -o y -order dst-src")
	b, err := tables.NewBuilder(tables.DefaultPalette(), 0, 250, 251, 252, 253, 254, 255)
	must(t, err)
	for name, want := range map[string]*[256][256]uint8{"alpha-1-of-3.bin": b.Alpha(1, 3), "shadow.bin": b.Shadow()} {
		x, y := read(t, "x/"+name), read(t, "y/"+name)
		for i := range 1 << 16 {
			if x[i] != want[i>>8][i&255] || y[i] != want[i&255][i>>8] {
				t.Fatalf("%s is wrong at %d", name, i)
			}
		}
	}
	if !bytes.Equal(read(t, "x/gray.bin"), b.Gray()[:]) || !bytes.Equal(indexed(t, "x/preview.png").Pix[:256], b.Alpha(1, 3)[0][:]) {
		t.Error("gray.bin or the preview is wrong")
	}
}

func TestInfo(t *testing.T) {
	if out := succeeds(t, "info"); strings.Count(out, " ok\n") != len(kernels.Available())-1 {
		t.Errorf("not every tier was checked:\n%s", out)
	}
	faulty := map[string]operation{"Fault": func(dst, _ *image.Paletted, o *blit8.Options, _ int) { dst.Pix[0] = uint8(o.Tier) }}
	if err := info(io.Discard, faulty); (err != nil) != (kernels.Best() > kernels.Generic) {
		t.Errorf("a faulty tier gives the error %v", err)
	}
}

func TestHelp(t *testing.T) {
	for _, c := range commands {
		if !strings.Contains(succeeds(t, "help help"), c.summary) || !strings.Contains(succeeds(t, "help "+c.name), c.help) {
			t.Errorf("%s is missing from the help", c.name)
		}
	}
}

func snapshot(t *testing.T) map[string]string {
	files := map[string]string{}
	must(t, filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[path] = string(read(t, path))
		}
		return err
	}))
	return files
}

func TestMistakesGetOneLineAndChangeNothing(t *testing.T) {
	inWorkspace(t)
	must(t, os.Link("a.png", "link.png"))
	for line, want := range map[string]string{
		"paint":                                            "unknown command",
		"demo -colour":                                     "-colour",
		"demo extra":                                       "only flags",
		"demo -size 640":                                   "640x480",
		"demo -size 99999999999999999999x1":                "640x480",
		"demo -size 8000x8000":                             "at most 16 frames",
		"demo -frames 0":                                   "-frames",
		"demo -tier neon":                                  "neon",
		"demo -layers sky":                                 "sky",
		"demo -o x.jpg":                                    ".gif or .png",
		"demo -size 9x9 -o nowhere/x.png":                  "cannot write nowhere/x.png",
		"demo -art nowhere":                                "nowhere",
		"demo -art rgb":                                    "not an indexed image",
		"demo -art mixed":                                  "share one palette",
		"demo -art art -o art/tiles/t.png":                 "is an input",
		"demo -palette c.jpg":                              "JPEG",
		"convert":                                          "no images",
		"convert two.hex":                                  "not a PNG, GIF, JPEG or BMP",
		"convert cut.png":                                  "cannot decode",
		"convert huge.gif":                                 "past the limit",
		"convert -key 256 a.png":                           "0 to 255",
		"convert -format tga a.png":                        "tga",
		"convert -o x.gif a.png":                           "does not suit",
		"convert -palette rgb332 a.png":                    "-key",
		"convert -o link.png a.png":                        "is an input",
		"convert -o . b.gif a.png":                         "is an input",
		"convert -palette a.png -o a.png b.gif":            "is an input",
		"convert -o out a.png other/a.png":                 "would both",
		"convert -o x.png a.png b.gif":                     "need a folder",
		"convert -o . c.jpg other/a.png -palette junk.bin": "not a usual size",
		"convert -palette nes.pal a.png":                   "512 NES colours (nes reads the 64 without emphasis); its format must be named with -palette-format",
		"convert -palette-format tga a.png":                "gimp, jasc",
		"convert -palette-format rgb a.png":                "needs a file",
		"convert -transparent f0f a.png":                   "six hex digits",
		"convert -background 000000 a.png":                 "for raw RGB565",
		"convert -o - a.png b.gif":                         "only one PNG",
		"convert -o - -format rgb565le a.png cut.png":      "cannot decode",
		"convert -o other a.png":                           "not an earlier result",
		"convert c.jpg":                                    "not an earlier result",
		"convert -format rgb565le a.png":                   "not an earlier result",
		"convert -format rgb565le b.gif":                   "not an earlier result",
		"demo -size 9x9 -frames 1":                         "not an earlier result",
		"tables -levels 2 -o tables":                       "gray.bin: it exists",
		"tables -levels 2 -o mine":                         "preview.png: it exists",
		"tables -o -":                                      "must be a folder",
		"convert art":                                      "a folder",
		"tables -levels 1":                                 "-levels",
		"tables -order up":                                 "-order",
		"tables -reserve 9-3":                              "9-3",
		"tables -reserve 0-255":                            "reserved",
		"tables -palette tables/gray.bin -o tables":        "is an input",
	} {
		refuses(t, line, want)
	}
}

// refuses checks that a command fails with one line, and prints and changes nothing else.
func refuses(t *testing.T, line, want string) {
	t.Helper()
	var out, message strings.Builder
	before := snapshot(t)
	status := run(strings.Fields(line), &out, &message)
	if status == 0 || out.Len() > 0 || strings.Count(message.String(), "\n") != 1 || !strings.Contains(message.String(), want) {
		t.Errorf("%s: status %d, %q and %q, want a line with %q", line, status, &out, &message, want)
	}
	if !maps.Equal(snapshot(t), before) {
		t.Fatalf("%s changed the files", line)
	}
}
