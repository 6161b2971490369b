package tiled_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/color/palette"
	"io/fs"
	"maps"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/scene"
	"github.com/blit8/blit8/scene/tiled"
)

var files = ownFiles()

// loadText loads a map beside the others, with some further files.
func loadText(text string, more fstest.MapFS, o *tiled.Options) (*tiled.Map, error) {
	all := maps.Clone(files)
	maps.Copy(all, more)
	all["maps/new"] = file(text)
	return tiled.Load(all, "maps/new", o)
}

func mustLoad(t *testing.T, text string, more fstest.MapFS, o *tiled.Options) *tiled.Map {
	t.Helper()
	m, err := loadText(text, more, o)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// jsonMap returns a map of 2×1 cells with the ground tiles.
func jsonMap(layers string) string {
	return `{"orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
 "tilesets": [{"firstgid": 1, "source": "../sets/ground.tsx"}], "layers": [` + layers + `]}`
}

// wholeImage returns a map whose one tile is all of art/whole.png, which is 16×16.
func wholeImage(attributes, tileset string) string {
	return `<map orientation="orthogonal" width="1" height="1" ` + attributes + `><tileset firstgid="1" tilewidth="16" tileheight="16" ` + tileset +
		`><image source="../art/whole.png"/></tileset><layer width="1" height="1"><data encoding="csv">1</data></layer></map>`
}

const sixteen = `tilewidth="16" tileheight="16"`

func TestFilesAsPeopleSaveThemGiveTheSamePicture(t *testing.T) {
	plain := mapOf("", floor, allSizes)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	m := mustLoad(t, plain, nil, nil)
	want := drawn(m, m.Bounds)
	for name, text := range map[string]string{
		"CRLF": strings.ReplaceAll(plain, "\n", "\r\n"), "BOM": "\ufeff" + plain, "UTF-16": wide, "blank lines": "\n\n" + plain + "\n\n",
		"backslashes": strings.ReplaceAll(plain, "../art/", `..\art\`), "settings": mapOf("", `<editorsettings><export format="json"/></editorsettings>`, floor, allSizes),
	} {
		if m := mustLoad(t, text, nil, nil); !reflect.DeepEqual(drawn(m, m.Bounds), want) {
			t.Errorf("%s changes the picture", name)
		}
	}
}

func TestJSONHasTheSameEncodings(t *testing.T) {
	m := mustLoad(t, jsonMap(`{"type": "tilelayer", "width": 2, "height": 1, "data": [2, 2147483655]}`), nil, nil)
	want := drawn(m, m.Bounds)
	for format, compression := range map[string]string{"base64": "", "gzip": "gzip", "zlib": "zlib"} {
		_, text := encode(format, []uint32{2, 2147483655})
		m := mustLoad(t, jsonMap(`{"type": "tilelayer", "width": 2, "height": 1, "encoding": "base64", "compression": "`+compression+`", "data": "`+strings.TrimSpace(text)+`"}`), nil, nil)
		if !reflect.DeepEqual(drawn(m, m.Bounds), want) {
			t.Errorf("%s changes the picture", format)
		}
	}
}

func TestTilesObjectsAndPropertiesCanBeRead(t *testing.T) {
	want := tiled.Properties{"gold": "5", "note": "two\nlines", "key.red": "true"}
	for _, text := range []string{
		mapOf("", layerOf(`name="floor"`, "csv", append([]uint32{0, 3 | 1<<31}, make([]uint32, 28)...)), `<objectgroup name="things"><object id="4" template="../sets/chest.tx" x="2.5" y="9"><properties>
 <property name="note">two
lines</property><property name="key" type="class"><properties><property name="red" type="bool" value="true"/></properties></property></properties></object><object name="door" x="1" width="3"/></objectgroup>`),
		jsonMap(`{"type": "tilelayer", "name": "floor", "width": 2, "height": 1, "data": [0, 2147483651]}, {"type": "objectgroup", "name": "things", "objects": [{"id": 4, "template": "../sets/chest.tx", "x": 2.5, "y": 9,
 "properties": [{"name": "note", "value": "two\nlines"}, {"name": "key", "value": {"red": true}}]}, {"name": "door", "x": 1, "width": 3}]}`),
	} {
		m := mustLoad(t, text, nil, nil)
		floor, things := m.Layer("floor"), m.Layer("things")
		if got := floor.TileAt(1, 0); !reflect.DeepEqual(got, &tiled.Tile{Tileset: "ground", ID: 2, Class: "Water", Properties: tiled.Properties{"cost": "3"}}) {
			t.Errorf("the tile is %+v", got)
		}
		if floor.TileAt(0, 0) != nil || floor.TileAt(-1, 9) != nil || things.TileAt(1, 0) != nil || m.Layer("roof") != nil {
			t.Error("something that is not there was found")
		}
		chest, door := things.Objects[0], things.Objects[1]
		if chest.ID != 4 || chest.Name != "chest" || chest.Class != "Loot" || chest.X != 2.5 || chest.Width != 10 || chest.Tile.Tileset != "small" || chest.Sprite == nil || !maps.Equal(chest.Properties, want) {
			t.Errorf("the chest is %+v", chest)
		}
		if !reflect.DeepEqual(door, &tiled.Object{Name: "door", X: 1, Width: 3}) {
			t.Errorf("the door is %+v", door)
		}
	}
}

func TestShowScrollsByParallaxAndAllocatesNothing(t *testing.T) {
	m := mustLoad(t, mapOf(`parallaxoriginx="10" parallaxoriginy="-20"`, floor, `<group parallaxx="0.5">`, layerOf(`parallaxx="0.5" parallaxy="2"`, "csv", scatter(30, tall, end, 0)), `</group>`), nil, nil)
	var r scene.Renderer
	frame, view := image.NewPaletted(image.Rect(0, 0, 40, 20), nil), image.Rect(30, 0, 70, 20)
	if n := testing.AllocsPerRun(5, func() { m.Show(view, -7); r.Draw(frame, m.Scene) }); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
	// The view's centre is (40, 30) from the origin. The far layer has moved by (10, 60) of that.
	if near, far := m.Layers[0].Scroll, m.Layers[1].Scroll; near != image.Pt(30, 0) || far != image.Pt(0, 30) {
		t.Errorf("the layers scroll by %v and %v", near, far)
	}
}

func TestPalettes(t *testing.T) {
	art := image.NewPaletted(image.Rect(0, 0, 16, 16), palette.Plan9)
	for i := range art.Pix {
		art.Pix[i] = uint8(i)
	}
	more, text := fstest.MapFS{"art/whole.png": pngFile(art)}, wholeImage(sixteen, "")
	m := mustLoad(t, text, more, nil)
	if count, first := differences(drawn(m, m.Bounds), art, 0); count != 0 {
		t.Errorf("art of 256 colours has changed: %s", first)
	}
	if m = mustLoad(t, text, more, &tiled.Options{Palette: palette.Plan9}); !bytes.Equal(drawn(m, m.Bounds).Pix, art.Pix) {
		t.Error("art that is in the given palette has other indices")
	}
	if _, err := loadText(mapOf("", allSizes), nil, &tiled.Options{Palette: palette.Plan9}); err == nil || !strings.Contains(err.Error(), "Options.Key") {
		t.Errorf("with no room for a key, the error is %v", err)
	}
	for _, o := range []tiled.Options{{Palette: palette.WebSafe}, {Palette: palette.Plan9, Key: blit8.KeyOf(216)}, {Key: blit8.KeyOf(216)}} {
		if m = mustLoad(t, mapOf("", allSizes), nil, &o); m.Key != blit8.KeyOf(216) || m.Scene.Background != 216 || m.Palette[216].(color.NRGBA).A != 0 {
			t.Errorf("the key is %v, and the background %d", m.Key, m.Scene.Background)
		}
	}

	hero := color.NRGBA{1, 2, 3, 255}
	other := &image.Paletted{Pix: []uint8{0}, Stride: 1, Rect: image.Rect(0, 0, 1, 1), Palette: color.Palette{hero}}
	m = mustLoad(t, mapOf(`backgroundcolor="#102030"`, floor), nil, &tiled.Options{Art: []image.Image{other}})
	if len(m.Palette) != 8 || m.Palette.Convert(hero) != hero || m.Palette[m.Scene.Background] != (color.NRGBA{0x10, 0x20, 0x30, 255}) {
		t.Errorf("the palette is %v, with the background at %d", m.Palette, m.Scene.Background)
	}
	if m = mustLoad(t, mapOf("", floor), nil, &tiled.Options{Effects: 0.25}); len(m.Palette) < 100 {
		t.Errorf("with effects, the palette has %d entries", len(m.Palette))
	}
}

// The editor has these only from version 1.9, which the rasterizer here may not be.
func TestPartsOfImagesAndTilesAtTheGridsSize(t *testing.T) {
	art := noise(16, 16, 255)
	more, doubled := fstest.MapFS{"art/whole.png": pngFile(art)}, image.NewNRGBA(image.Rect(0, 0, 32, 32))
	for i := range 32 * 32 {
		doubled.Set(i%32, i/32, art.At(i%32/2, i/64))
	}
	m := mustLoad(t, wholeImage(`tilewidth="32" tileheight="32"`, `tilerendersize="grid"`), more, nil)
	if count, first := differences(drawn(m, m.Bounds), doubled, 0); count != 0 {
		t.Errorf("at the grid's size, %s", first)
	}
	part := strings.Replace(wholeImage(`tilewidth="5" tileheight="4"`, ""), `<image source="../art/whole.png"/>`, `<tile id="0" x="2" y="0" width="5" height="4"><image source="../art/whole.png"/></tile>`, 1)
	m = mustLoad(t, part, more, nil)
	if count, first := differences(drawn(m, m.Bounds), &image.NRGBA{Pix: art.Pix[2*4:], Stride: art.Stride, Rect: art.Rect}, 0); count != 0 {
		t.Errorf("in a part of an image, %s", first)
	}
}

// hugeGIF is the heading of an image of 65,535×65,535 pixels.
const hugeGIF = "GIF89a\xff\xff\xff\xff\x00\x00\x00"

func TestErrorsNameTheCauseAndComeCheaply(t *testing.T) {
	good, bomb := mapOf("", floor), layerOf(`name="bomb"`, "zlib", make([]uint32, 16<<20))
	changed := func(from, to string) string { return strings.Replace(good, from, to, 1) }
	oneTile := func(g uint32) string { return mapOf("", layerOf(`name="one"`, "csv", append(make([]uint32, 29), g))) }
	more := fstest.MapFS{"art/huge.gif": file(hugeGIF), "art/text.png": file("hello"), "art/whole.png": pngFile(noise(16, 16, 255))}
	for want, text := range map[string]string{
		"tiled: maps/new: the file is neither XML nor JSON": "",
		"unexpected EOF":                                good[:len(good)/2],
		"it has no orientation":                         string(files["sets/ground.tsx"].Data),
		"the map is isometric":                          changed("orthogonal", "isometric"),
		`render order "up"`:                             mapOf(`renderorder="up"`),
		"the tile size has 0":                           changed(`tilewidth="8"`, `tilewidth="0"`),
		`colour "red"`:                                  mapOf(`backgroundcolor="red"`),
		`tileset "../sets/lost.tsx": open`:              changed("ground.tsx", "lost.tsx"),
		`"../../ground.tsx" lies outside`:               changed("sets/", "../"),
		`"C:/sets/ground.tsx" lies outside`:             changed("../sets/", "C:/sets/"),
		"no firstgid":                                   changed(`firstgid="1"`, ""),
		`layer "one": tileset "soft": it has no tile 4`: oneTile(end),
		`tileset "loose": it has no tile 1`:             oneTile(loose + 1),
		"tile 1 is in no tileset":                       strings.Replace(oneTile(1), `firstgid="1"`, `firstgid="2"`, 1),
		"fewer tiles than 6×5":                          mapOf("", layerOf("", "csv", make([]uint32, 29))),
		`"-1", which is not`:                            changed(`csv">`, `csv">-1,`),
		`"zstd" compression is not supported`:           mapOf("", layerOf("", "zstd", make([]uint32, 30))),
		"gzip: invalid header":                          strings.Replace(mapOf("", allSizes), "zlib", "gzip", 1),
		"opacity NaN":                                   changed(`name="floor"`, `opacity="NaN"`),
		"its offset has 1e+30":                          changed(`name="floor"`, `offsetx="1e30"`),
		`blend mode "add"`:                              changed(`name="floor"`, `mode="add"`),
		`fill mode "preserve-aspect-fit"`:               wholeImage(`tilewidth="9" tileheight="5"`, `tilerendersize="grid" fillmode="preserve-aspect-fit"`),
		"object 3: text cannot be shown":                mapOf("", `<objectgroup><object id="3"><text>Hi</text></object></objectgroup>`),
		"is not a template":                             mapOf("", `<objectgroup><object template="csv.tmx"/></objectgroup>`),
		"embedded images":                               mapOf("", `<imagelayer><image format="png"><data/></image></imagelayer>`),
		"art/text.png: image: unknown format":           mapOf("", `<imagelayer><image source="../art/text.png"/></imagelayer>`),
		`the type "soundlayer"`:                         jsonMap(`{"type": "soundlayer"}`),

		`layer "bomb": its data has more tiles than 6×5`: mapOf("", bomb),
		`layer "bomb": the map would take more`:          mapOf("", strings.Repeat(strings.Replace(bomb, `width="6" height="5"`, `width="4096" height="4096"`, 1), 9)),
		"art/huge.gif: the map would take more":          mapOf("", `<imagelayer><image source="../art/huge.gif"/></imagelayer>`),
		`layer "": the map would take more`:              wholeImage(`tilewidth="60000" tileheight="60000"`, ""),
		"maps/new: the map would take more":              jsonMap(strings.Repeat("{},", 2<<20) + "{}"),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		m, err := loadText(text, more, nil)
		runtime.ReadMemStats(&after)
		if m != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want one with %q", err, want)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > 64<<20 {
			t.Errorf("%q took %d bytes", want, used)
		}
	}
	if _, err := tiled.Load(files, "lost.tmx", nil); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the error for a missing file is %v", err)
	}
}

// FuzzLoad checks that a map either gives an error or can be drawn, the same in one band and in several.
func FuzzLoad(f *testing.F) {
	set := files["sets/small.json"].Data
	for _, m := range ownMaps {
		f.Add(m.text, set)
	}
	f.Add(jsonMap(`{"type": "group", "layers": [{"type": "tilelayer", "chunks": [{"x": -1, "y": 0, "width": 2, "height": 1, "data": [1, 3]}]}]},
 {"type": "objectgroup", "properties": {"a": 1}, "objects": [{"gid": 2, "x": 3, "y": 9, "rotation": 30}, {"template": "../sets/chest.tx"}]}, {"type": "imagelayer", "image": "../art/soft.png", "repeatx": true}`), set)
	f.Fuzz(func(t *testing.T, text string, set []byte) {
		m, err := loadText(text, fstest.MapFS{"sets/small.json": {Data: set}}, nil)
		if err != nil {
			return
		}
		view := image.Rect(-8, -8, 56, 48)
		m.Show(view.Add(m.Bounds.Min), 123)
		want, got := drawn(m, view), image.NewPaletted(view, nil)
		if (&scene.Renderer{Workers: 2}).Draw(got, m.Scene); !bytes.Equal(got.Pix, want.Pix) {
			t.Error("two workers draw another picture")
		}
		for _, index := range got.Pix {
			if int(index) >= len(m.Palette) {
				t.Fatalf("index %d is not in the palette of %d", index, len(m.Palette))
			}
		}
	})
}
