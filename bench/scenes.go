package bench

import (
	"image"
	"image/color"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
	"github.com/blit8/blit8/scene"
	"github.com/blit8/blit8/tables"
)

// A staging is a scene, and the same draws in a form that peers can follow.
type staging struct {
	*scene.Scene
	frame   *image.Paletted // for the peers, which have no bands
	passes  []*drawing
	palette color.Palette
	out     []byte
}

// stage builds a busy frame of a tile game: tiled ground, a translucent tile
// layer over a third of it, units with shadows, a quarter of them greyed, and
// then clouds and lights. At density 1, blends cover the frame about once over.
func (s *studio) stage(size image.Point, isDefault bool, density float64, mapSide int) *staging {
	st := &staging{Scene: scene.New(3, 4), frame: s.blank(size), palette: s.Palette, out: make([]byte, 2*size.X*size.Y)}
	b, r := s.own(), seeded()
	if isDefault {
		b, st.palette = s.lattice(), tables.DefaultPalette()
	}
	pass := func(e effect, sprites []*image.Paletted) (*drawing, blit8.Options) {
		d := &drawing{effect: e, frame: st.frame, sprites: sprites}
		st.passes = append(st.passes, d)
		return d, d.options()[0]
	}
	blended := func(t *[256][256]uint8) effect { return effect{keyed: true, tables: []*[256][256]uint8{t}} }

	const side = 64
	tile, atlas := image.Pt(side, side), s.ground(image.Pt(side, 48*side))
	var tiles []*image.Paletted
	for y := 0; y < atlas.Rect.Dy(); y += side {
		tiles = append(tiles, &image.Paletted{Pix: atlas.Pix[y*side:][:side*side], Stride: side, Rect: image.Rectangle{Max: tile}})
	}
	scroll, shown := image.Pt(21, 13), size.Div(side).Add(image.Pt(2, 2))
	st.Layer(0).Scroll = scroll
	for height, e := range []effect{{}, blended(b.Alpha(6, 16))} {
		d, o := pass(e, tiles)
		m := scene.NewTileMap(atlas, tile, image.Pt(max(shown.X, mapSide), max(shown.Y, mapSide)))
		m.Key, m.Blend = o.Key, o.Blend
		st.Layer(0).Add(height, m)
		for i := range m.Size().X * m.Size().Y {
			column, row := i%m.Size().X, i/m.Size().X
			hash := (column*7 + row*13 + column*row) % 144
			if height == 1 && hash >= len(tiles) {
				continue
			}
			m.Set(column, row, scene.Tile{Number: hash % len(tiles)})
			if column < shown.X && row < shown.Y {
				d.places = append(d.places, place{sprite: int32(hash % len(tiles)), x: int32(column*side - scroll.X), y: int32(row*side - scroll.Y)})
			}
		}
	}

	for i, group := range []struct {
		effect
		cover float64 // of the frame, by bounding boxes
	}{
		{blended(b.Shadow()), 0.25}, {effect{keyed: true}, 0.2}, {effect{keyed: true, remap: b.Gray()}, 0.05},
		{blended(b.Alpha(8, 16)), 0.25}, {blended(b.Additive()), 0.25},
	} {
		d, o := pass(group.effect, s.Sprites)
		for left := int(group.cover * density * float64(size.X*size.Y)); left > 0; {
			n := r.IntN(len(s.Sprites))
			at := image.Pt(r.IntN(size.X), r.IntN(size.Y)).Sub(s.Sprites[n].Rect.Size().Div(2))
			d.places = append(d.places, place{sprite: int32(n), x: int32(at.X), y: int32(at.Y)})
			st.Layer(1+i/3).Add(i%3, &scene.Sprite{Image: s.Sprites[n], Position: at, Options: o})
			left -= len(s.Sprites[n].Pix)
		}
	}
	return st
}

func (s *studio) sceneCases() (cases []Case) {
	hd := frames[2]
	add := func(name string, size image.Point, isDefault bool, density float64, mapSide int) {
		cases = append(cases, named(func() *Workload { return s.stage(size, isDefault, density, mapSide).workload() }, "scene/%s", name))
	}
	for _, size := range []image.Point{vga, hd} {
		add("default/"+sizeName(size), size, true, 1, 0)
		add("own/"+sizeName(size), size, false, 1, 0)
	}
	add("default/640x480-map4096", vga, true, 1, 4096)
	add("default/1920x1080-sprites10x", hd, true, 10, 0)
	return cases
}

func (st *staging) workload() *Workload {
	view, e := st.frame.Rect, blit8.NewExpander(st.palette, blit8.RGB565LE)
	w := &Workload{Pixels: view.Dx() * view.Dy(), output: func() []byte { return st.out }}
	one, two := new(scene.Renderer), &scene.Renderer{Workers: 2}
	w.addTiers(func(tier kernels.Tier) {
		one.Tier = tier
		one.Render(st.out, 2*view.Dx(), view, st.Scene, e)
	})
	w.add("two workers", Limit, func() { two.Render(st.out, 2*view.Dx(), view, st.Scene, e) })

	x := &expansion{src: st.frame, dst: st.out, size: 2, stride: 2 * view.Dx(), scale: 1, count: 1}
	x.setPalette(st.palette)
	w.add("Go loop", Loop, func() {
		for _, d := range st.passes {
			d.obviousDraws()
		}
		x.obviousExpand()
	})
	st.addPeers(w, x)
	return w
}
