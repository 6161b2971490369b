package bench

import (
	"image"

	"github.com/blit8/blit8/kernels"
	"github.com/blit8/blit8/scene"
)

// A sceneSpec describes a busy frame of a strategy game: tiled ground, a
// translucent tile layer over a third of it, units with shadows, a quarter of
// them greyed, and then clouds and lights.
type sceneSpec struct {
	name      string
	size      image.Point
	isDefault bool    // whether it uses the default palette's tables
	density   float64 // at 1, blends cover the frame about once over
	mapSide   int     // the least number of columns and rows
}

func (a *assets) sceneCases() (cases []Case) {
	for _, spec := range []sceneSpec{
		{"default/640x480", vga, true, 1, 0},
		{"own/640x480", vga, false, 1, 0},
		{"default/1920x1080", fullHD, true, 1, 0},
		{"own/1920x1080", fullHD, false, 1, 0},
		{"default/640x480-map4096", vga, true, 1, 4096},
		{"default/1920x1080-sprites10x", fullHD, true, 10, 0},
	} {
		cases = append(cases, named(func() *Workload { return a.strategyScene(spec) }, "scene/%s", spec.name))
	}
	return cases
}

// strategyScene builds the scene, and the same draws as jobs for the peers.
func (a *assets) strategyScene(spec sceneSpec) *Workload {
	s, frame, r := scene.New(3, 4), a.blank(spec.size), seeded()
	alpha, shadow, additive := a.effect("key+separable"), a.effect("key+shadow"), a.effect("key+additive")
	gray := effect{keyed: true, remap: defaultTables.Gray()}
	if !spec.isDefault {
		blended := func(t *blendTable) effect { return effect{keyed: true, blends: []*blendTable{t}} }
		alpha, shadow, additive = blended(a.ownTables.Alpha(5, 16)), blended(a.ownTables.Shadow()), blended(a.ownTables.Additive())
		gray.remap = a.ownTables.Gray()
	}
	var jobs []job

	const side = 64
	atlas := sheet{a.opaqueImage(image.Pt(side, 48*side)), image.Pt(side, side)}
	tiles, scroll, shown := atlas.images(), image.Pt(21, 13), spec.size.Div(side).Add(image.Pt(2, 2))
	s.Layer(0).Scroll = scroll
	for height, e := range []effect{{}, alpha} {
		d, o := &drawing{effect: e, frame: frame, sprites: tiles}, e.options()[0]
		m := scene.NewTileMap(atlas.Paletted, atlas.cell, image.Pt(max(shown.X, spec.mapSide), max(shown.Y, spec.mapSide)))
		m.Key, m.Blend = o.Key, o.Blend
		s.Layer(0).Add(height, m)
		for i := range area(m.Size()) {
			column, row := i%m.Size().X, i/m.Size().X
			hash := (column*7 + row*13 + column*row) % (3 * len(tiles))
			if height == 1 && hash >= len(tiles) {
				continue
			}
			m.Set(column, row, scene.Tile{Number: hash % len(tiles)})
			if column < shown.X && row < shown.Y {
				d.places = append(d.places, place{sprite: int32(hash % len(tiles)), x: int32(column*side - scroll.X), y: int32(row*side - scroll.Y)})
			}
		}
		jobs = append(jobs, d)
	}

	for i, group := range []struct {
		effect
		cover float64 // of the frame, by bounding boxes
	}{{shadow, 0.25}, {effect{keyed: true}, 0.2}, {gray, 0.05}, {alpha, 0.25}, {additive, 0.25}} {
		d, o := &drawing{effect: group.effect, frame: frame, sprites: a.Sprites}, group.options()[0]
		for left := int(group.cover * spec.density * float64(area(spec.size))); left > 0; {
			n := r.IntN(len(a.Sprites))
			at := image.Pt(r.IntN(spec.size.X), r.IntN(spec.size.Y)).Sub(a.Sprites[n].Rect.Size().Div(2))
			d.places = append(d.places, place{sprite: int32(n), x: int32(at.X), y: int32(at.Y)})
			s.Layer(1+i/3).Add(i%3, &scene.Sprite{Image: a.Sprites[n], Position: at, Options: o})
			left -= len(a.Sprites[n].Pix)
		}
		jobs = append(jobs, d)
	}
	return a.sceneWorkload(s, frame, jobs, expansion{size: 2, isDefault: spec.isDefault})
}

// sceneWorkload times rendering s beside doing the jobs on frame and then expanding that.
func (a *assets) sceneWorkload(s *scene.Scene, frame *image.Paletted, jobs []job, e expansion) *Workload {
	view := frame.Rect
	e.src, e.stride, e.scale, e.count = frame, e.size*view.Dx(), 1, 1
	e.dst = make([]byte, e.stride*view.Dy())
	e.choosePalette(a)

	w, expander := &Workload{Pixels: area(view.Size()), output: func() []byte { return e.dst }}, e.expander()
	one, two := new(scene.Renderer), &scene.Renderer{Workers: 2}
	w.addTiers(func(tier kernels.Tier) {
		one.Tier = tier
		one.Render(e.dst, e.stride, view, s, expander)
	})
	w.add("two workers", Limit, func() { two.Render(e.dst, e.stride, view, s, expander) })
	w.addSequence(append(jobs, &e))
	return w
}
