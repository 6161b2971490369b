package tiled_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/blit8/blit8/draw"
	"github.com/blit8/blit8/scene/tiled"
)

// editorExamples is where Debian's package puts them.
const editorExamples = "/usr/share/doc/tiled/examples"

// need skips a test that lacks the editor, unless BLIT8_WANT_TILED is set.
func need(t *testing.T, err error) {
	if err != nil && os.Getenv("BLIT8_WANT_TILED") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
}

// An editor runs Tiled's programs on a folder of files.
type editor struct{ folder, home string }

func newEditor(t *testing.T, files fs.FS) editor {
	for _, program := range []string{"tiled", "tmxrasterizer"} {
		_, err := exec.LookPath(program)
		need(t, err)
	}
	e := editor{t.TempDir(), t.TempDir()}
	if err := os.CopyFS(e.folder, files); err != nil {
		t.Fatal(err)
	}
	return e
}

func (e editor) run(t *testing.T, program string, args ...string) {
	command := exec.Command(program, args...)
	command.Dir, command.Env = e.folder, append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "HOME="+e.home, "XDG_RUNTIME_DIR="+e.home)
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s %v: %v\n%s", program, args, err, out)
	}
}

// A tolerance is how far a picture may be from the editor's. The zero one allows no difference.
type tolerance struct {
	channel int     // a pixel is the same if no channel differs by more
	share   float64 // of the pixels, how many need not be the same
}

// A comparison is a map to check against the editor's picture of it.
type comparison struct {
	name         string
	milliseconds int
	margin       image.Point // how far the picture reaches above and left of the map, because of offsets
	tolerance
	// crowded marks art of more colours than a palette holds. Each pixel must then be the nearest entry.
	crowded bool
}

// compare checks a map as it is, and as the editor exports it to JSON.
func (e editor) compare(t *testing.T, c comparison) {
	source, exported := filepath.Join(e.folder, c.name), path.Join(path.Dir(c.name), "exported.json")
	e.run(t, "tiled", "--export-map", "json", source, exported)
	if text, _ := os.ReadFile(source); bytes.Contains(text, []byte("template=")) { // which the rasterizer does not read
		e.run(t, "tiled", "--detach-templates", "--export-map", "tmx", source, source+".tmx")
		source += ".tmx"
	}
	e.run(t, "tmxrasterizer", "--no-smoothing", "--advance-animations", strconv.Itoa(c.milliseconds), source, "want.png")
	data, err := os.ReadFile(filepath.Join(e.folder, "want.png"))
	if err != nil {
		t.Fatal(err)
	}
	want, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{c.name, exported} {
		m, err := tiled.Load(os.DirFS(e.folder), name, nil)
		if err != nil {
			t.Fatal(err)
		}
		// The editor's picture has neither parallax nor a background.
		m.Show(image.Rectangle{}, c.milliseconds)
		m.Scene.Background, _ = m.Key.Index()
		got := drawn(m, want.Bounds().Add(m.Bounds.Min).Sub(c.margin))
		want := want
		if c.crowded {
			if want, err = draw.Convert(want, m.Palette, &draw.ConvertOptions{Key: m.Key}); err != nil {
				t.Fatal(err)
			}
		}
		if count, first := differences(got, want, c.channel); float64(count) > c.share*float64(len(got.Pix)) {
			t.Errorf("%s: %d of %d pixels differ; %s", name, count, len(got.Pix), first)
		}
	}
}

func differences(got *image.Paletted, want image.Image, allowed int) (count int, first string) {
	for i, index := range got.Pix {
		x, y := i%got.Stride, i/got.Stride
		a, b := color.RGBAModel.Convert(got.Palette[index]).(color.RGBA), color.RGBAModel.Convert(want.At(x, y)).(color.RGBA)
		far := func(a, b uint8) bool { return int(max(a, b)-min(a, b)) > allowed }
		// A frame of indices has nothing like a pixel that is translucent over nothing.
		if translucent := b.A != 0 && b.A != 0xff; translucent && allowed > 0 {
			continue
		}
		if far(a.R, b.R) || far(a.G, b.G) || far(a.B, b.B) || a.A != b.A {
			if count++; count == 1 {
				first = fmt.Sprintf("(%d,%d) is %v, want %v", x, y, a, b)
			}
		}
	}
	return count, first
}

func TestOwnMapsMatchTheEditor(t *testing.T) {
	files := ownFiles()
	e := newEditor(t, files)
	for _, c := range ownMaps {
		t.Run(fmt.Sprint(c.name, "@", c.milliseconds), func(t *testing.T) { e.compare(t, c.comparison) })
	}
}

// readExamples undoes Debian's compression, and hides shapes, which the editor outlines.
func readExamples(t *testing.T) fstest.MapFS {
	_, err := os.Stat(filepath.Join(editorExamples, "desert.tmx"))
	need(t, err)
	files, examples, object := fstest.MapFS{}, os.DirFS(editorExamples), regexp.MustCompile(`<object [^>]*>`)
	if err := fs.WalkDir(examples, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(examples, name)
		name, zipped := strings.CutSuffix(name, ".gz")
		if zipped && err == nil {
			var r io.Reader
			if r, err = gzip.NewReader(bytes.NewReader(data)); err == nil {
				data, err = io.ReadAll(r)
			}
		}
		if path.Ext(name) == ".tmx" {
			data = object.ReplaceAllFunc(data, func(tag []byte) []byte {
				if regexp.MustCompile(`gid=|template=|visible=`).Match(tag) {
					return tag
				}
				return append([]byte(`<object visible="0"`), tag[len("<object"):]...)
			})
		}
		files[name] = &fstest.MapFile{Data: data}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return files
}

func TestTheEditorsExamplesMatch(t *testing.T) {
	files := readExamples(t)
	e := newEditor(t, files)
	cases := []comparison{
		{name: "desert.tmx", crowded: true},
		{name: "orthogonal-outside.tmx"},
		{name: "perspective_walls.tmx"},
		{name: "rpg/island.tmx"},
		{name: "rpg/island.tmx", milliseconds: 2500},
		{name: "sewer_automap/sewers.tmx"},
		{name: "sewer_automap/rule_003.tmx", crowded: true},
		// These are translucent.
		{name: "sewer_automap/rule_006.tmx", tolerance: tolerance{channel: 8}},
		{name: "sewers.tmx", tolerance: tolerance{channel: 12}},
		{name: "sticker-knight/map/sandbox.tmx", tolerance: tolerance{16, 0.001}},
		{name: "sticker-knight/map/sandbox2.tmx", tolerance: tolerance{16, 0.001}},
		{name: "sticker-knight/ui/title.json", tolerance: tolerance{16, 0.002}},
	}
	for _, n := range "1245789" {
		cases = append(cases, comparison{name: fmt.Sprintf("sewer_automap/rule_00%c.tmx", n)})
	}
	if testing.Short() {
		cases = cases[:2]
	}
	for _, c := range cases {
		t.Run(fmt.Sprint(c.name, "@", c.milliseconds), func(t *testing.T) { e.compare(t, c) })
	}
	for name, kind := range map[string]string{"hexagonal-mini.tmx": "hexagonal", "isometric_grass_and_water.tmx": "isometric", "isometric_staggered_grass_and_water.tmx": "staggered"} {
		if _, err := tiled.Load(files, name, nil); err == nil || !strings.Contains(err.Error(), "the map is "+kind) {
			t.Errorf("%s: the error is %v", name, err)
		}
	}
}
