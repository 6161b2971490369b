//go:build peers

package bench

/*
#cgo CFLAGS: -O3 -march=native -g0
#cgo LDFLAGS: -lalleg -lSDL2
#include <string.h>
#include "peers.h"
*/
import "C"

import (
	"fmt"
	"image"
	"image/color"
	"runtime"
	"slices"
	"unsafe"
)

// HasPeers reports whether this build has the peers that need cgo.
const HasPeers = true

var forms = []*C.form{&C.form_128, &C.form_128_rolled, &C.form_256_unrolled, &C.form_512, &C.form_512_rolled, &C.form_scalar}

// addC adds the loops of loops.h for a job and an operation, in every form:
// those compiled for the given constants, and those for any.
func addC[T any](w *Workload, job string, op operation, a, b int, work *T) {
	pin(w, work)
	for _, form := range forms {
		loops := unsafe.Slice(form.loops, form.count)
		for i, l := range loops {
			general := l.constants == [2]C.int{}
			if operation(l.op) != op || C.GoString(l.job) != job || !general && l.constants != [2]C.int{C.int(a), C.int(b)} {
				continue
			}
			name := fmt.Sprintf("%s, %s", op.name("C"), C.GoString(form.name))
			if !general {
				name += ", constant size"
			}
			w.add(name, Peer, func() { C.run_loop(&loops[i], unsafe.Pointer(work)) })
		}
	}
}

// pin lets C keep a pointer until the workload is closed.
func pin[T any](w *Workload, p *T) *T {
	var pinner runtime.Pinner
	pinner.Pin(p)
	w.cleanUp = append(w.cleanUp, pinner.Unpin)
	return p
}

// pinAs pins a slice, and returns it as an array of a C type with the same layout.
func pinAs[To, From any](w *Workload, s []From) *To {
	if len(s) == 0 {
		return nil
	}
	return (*To)(unsafe.Pointer(pin(w, &s[0])))
}

func picture(w *Workload, m *image.Paletted) C.picture {
	return C.picture{pix: pinAs[C.uint8_t](w, m.Pix), width: C.int(m.Rect.Dx()), height: C.int(m.Rect.Dy()), stride: C.int(m.Stride)}
}

func cBool(set bool) C.int {
	if set {
		return 1
	}
	return 0
}

func memset(pix []uint8) { C.memset(unsafe.Pointer(&pix[0]), fillIndex, C.size_t(len(pix))) }

func (m method) toC(w *Workload) C.lookups {
	return C.lookups{
		remaps: pinAs[C.uint8_t](w, m.remaps), blends: pinAs[C.uint8_t](w, m.blends), live: pinAs[C.uint8_t](w, m.live),
		blend_count: C.int(len(m.blends)), live_bits: C.int(m.liveBits),
	}
}

func (d *drawing) toC(w *Workload, m method) *C.drawing {
	var sprites []C.picture
	for _, sprite := range d.sprites {
		sprites = append(sprites, picture(w, sprite))
	}
	return pin(w, &C.drawing{
		frame: picture(w, d.frame), sprites: pin(w, &sprites[0]), places: pinAs[C.place](w, d.places), lookups: m.toC(w),
		sprite_count: C.int(len(sprites)), place_count: C.int(len(d.places)), op: C.int(m.op),
	})
}

func openAllegro(w *Workload, d *C.drawing) *C.allegro {
	a := C.allegro_open(d)
	w.cleanUp = append(w.cleanUp, func() { C.allegro_close(a) })
	return a
}

func closeLater(w *Workload, s *C.sdl) *C.sdl {
	w.cleanUp = append(w.cleanUp, func() { C.sdl_close(s) })
	return s
}

func (d *drawing) addPeers(w *Workload) {
	size := d.sprites[0].Rect.Size()
	if slices.ContainsFunc(d.sprites, func(m *image.Paletted) bool { return m.Rect.Size() != size }) {
		size = image.Point{}
	}
	for _, m := range d.methods() {
		addC(w, "sprites", m.op, size.X, size.Y, d.toC(w, m))
	}
	if size == d.frame.Rect.Size() {
		work := d.toC(w, method{})
		w.add("memory", Limit, func() { C.move_frame(work) })
	}
	d.addLibraries(w)
}

// addLibraries adds each of Allegro's and SDL's calls that has the effect.
func (d *drawing) addLibraries(w *Workload) {
	work, plain := d.toC(w, d.methods()[0]), d.remap == nil && d.blends == nil
	if d.live != nil || d.flipX && !plain {
		return
	}
	a := openAllegro(w, work)
	w.add("Allegro", Peer, func() { C.allegro_draw(a, 0) })
	if d.flipX {
		return
	}
	if d.keyed || !plain {
		w.add("Allegro RLE", Peer, func() { C.allegro_draw(a, 1) })
	}
	if plain {
		s := closeLater(w, C.sdl_open(work, 0))
		w.add("SDL2", Peer, func() { C.sdl_draw(s) })
	}
	if plain && d.keyed {
		s := closeLater(w, C.sdl_open(work, 1))
		w.add("SDL2 RLE", Peer, func() { C.sdl_draw(s) })
	}
}

func (d *drawing) addSpanPeers(w *Workload) {
	for _, m := range d.methods() {
		addC(w, "spans", m.op, 0, 0, d.toC(w, m))
	}
}

func (l *layer) addPeers(w *Workload) {
	tile := l.atlas.cell
	for _, m := range l.methods() {
		addC(w, "tiles", m.op, tile.X, tile.Y, &C.layer{
			frame: picture(w, l.frame.Paletted), tiles: pinAs[C.uint8_t](w, l.atlas.Pix), cells: pinAs[C.cell](w, l.cells), lookups: m.toC(w),
			columns: C.int(l.size.X), rows: C.int(l.size.Y), scroll_x: C.int(l.scroll.X), scroll_y: C.int(l.scroll.Y),
		})
	}
	if l.cellsFlip {
		return
	}
	d := &drawing{effect: l.effect, frame: l.frame.Paletted, sprites: l.atlas.images()}
	for i, c := range l.cells {
		d.places = append(d.places, place{sprite: int32(c.number), x: int32(i%l.size.X*tile.X - l.scroll.X), y: int32(i/l.size.X*tile.Y - l.scroll.Y)})
	}
	d.addLibraries(w)
}

func (f *filling) addPeers(w *Workload) {
	work := &C.filling{frame: picture(w, f.frame), rects: pinAs[C.rectangle](w, f.rects), count: C.int(len(f.rects)), index: fillIndex}
	ops := []operation{0, opLibc}
	if f.blends != nil {
		ops, work.blend_row = []operation{opBlend}, pinAs[C.uint8_t](w, f.blends[0][fillIndex][:])
	}
	for _, op := range ops {
		addC(w, "fills", op, 0, 0, work)
	}
}

func (st stretching) addPeers(w *Workload) {
	work, scale := st.toC(w, method{}), 0
	work.percent = C.int(st.percent)
	if st.percent%100 == 0 {
		scale = st.percent / 100
	}
	for _, m := range st.methods() {
		addC(w, "stretches", m.op, scale, scale, work)
	}
	a := openAllegro(w, work)
	// Allegro samples a pixel's corner, not its centre. At whole multiples that is the same.
	w.Runners = append(w.Runners, Runner{"Allegro", Peer, func() { C.allegro_stretch(a) }, scale == 0})
}

func (f *flooring) addPeers(w *Workload) {
	size := f.texture.Rect.Size()
	for _, m := range f.methods() {
		addC(w, "floors", m.op, size.X, size.Y, &C.flooring{
			texture: picture(w, f.texture), dst: pinAs[C.uint8_t](w, f.frame.Pix), rays: pinAs[C.ray](w, f.rays), lookups: m.toC(w),
			count: C.int(len(f.rays)), length: C.int(f.frame.Rect.Dx()),
		})
	}
}

func (t *turning) addPeers(w *Workload) {
	turns := pinAs[C.turn](w, t.turns)
	for _, m := range t.methods() {
		addC(w, "turns", m.op, 0, 0, &C.turning{drawing: t.toC(w, m), turns: turns})
	}
	if t.keyed && t.remap == nil && t.blends == nil {
		a := openAllegro(w, t.toC(w, method{}))
		// Allegro rounds the sprite's corners, and so some pixels, in its own way.
		w.Runners = append(w.Runners, Runner{"Allegro", Peer, func() { C.allegro_rotate(a, turns) }, true})
	}
}

func (e *expansion) addPeers(w *Workload) {
	work := pin(w, &C.expansion{
		src: picture(w, e.src), dst: pinAs[C.uint8_t](w, e.dst), colors: pinAs[C.uint32_t](w, slices.Clone(e.colors[:])),
		size: C.int(e.size), stride: C.int(e.stride), scale: C.int(e.scale), count: C.int(e.count), keyed: cBool(e.keyed),
	})
	ops := []operation{0}
	if e.keyed {
		ops = []operation{opKey, opMask}
	}
	for _, op := range ops {
		addC(w, "expansions", op, e.size, e.scale, work)
		if e.isDefault {
			addC(w, "expansions", op|opDefaultPalette, e.size, e.scale, work)
		}
	}
	if e.scale > 1 {
		w.add("filling the output", Limit, func() { C.fill_expanded(work) })
		return
	}
	if e.isDefault && e.size == 2 && !e.keyed {
		w.add("MMX", Peer, func() { C.expand_mmx(work) })
	}
	if len(e.src.Pix) > 1<<12 {
		w.add("memory", Limit, func() { C.move_expanded(work) })
	}
	rgba := pinAs[C.uint8_t](w, e.rgba)
	if e.size == 2 {
		a := C.allegro_open_screen(work, rgba)
		w.cleanUp = append(w.cleanUp, func() { C.allegro_close_screen(a) })
		w.add("Allegro", Peer, func() { C.allegro_expand(a, work) })
	}
	s := closeLater(w, C.sdl_open_expand(work, rgba))
	w.add("SDL2", Peer, func() { C.sdl_expand(s, work.count) })
}

func addLightingPeers(w *Workload, dst, light, texture []uint8, levels [][256]uint8, span int) {
	addC(w, "lights", 0, 0, 0, &C.lighting{
		dst: pinAs[C.uint8_t](w, dst), light: pinAs[C.uint8_t](w, light), texture: pinAs[C.uint8_t](w, texture),
		levels: pinAs[C.uint8_t](w, levels), pixels: C.int(len(dst)), span: C.int(span),
	})
}

func addTablePeers(w *Workload, t *blendTable, colors []color.RGBA, approximate bool) {
	rgba, name := pinAs[C.uint8_t](w, colors), "Allegro with rgb_map"
	if !approximate {
		name = "Allegro"
		addC(w, "mixes", 0, 0, 0, &C.mixing{table: pinAs[C.uint8_t](w, t[:]), rgba: rgba})
	}
	// Allegro weighs the channels, and has six bits of each.
	w.Runners = append(w.Runners, Runner{name, Peer, func() { C.allegro_trans_table(rgba, cBool(approximate)) }, true})
}
