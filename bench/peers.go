//go:build peers

package bench

/*
#cgo CFLAGS: -O3 -march=native
#cgo LDFLAGS: -lalleg -lSDL2
#include "peers.h"
*/
import "C"

import (
	"image"
	"image/color"
	"runtime"
	"slices"
	"unsafe"
)

// HasPeers reports whether this build has the peers that need cgo.
const HasPeers = true

// pin lets C keep a pointer until the workload is closed.
func pin[T any](w *Workload, p *T) *T {
	var pinner runtime.Pinner
	pinner.Pin(p)
	w.cleanUp = append(w.cleanUp, pinner.Unpin)
	return p
}

func pinBytes(w *Workload, p *uint8) *C.uint8_t { return (*C.uint8_t)(pin(w, p)) }

func picture(w *Workload, m *image.Paletted) C.picture {
	return C.picture{pix: pinBytes(w, &m.Pix[0]), width: C.int(m.Rect.Dx()), height: C.int(m.Rect.Dy()), stride: C.int(m.Stride)}
}

func cBool(set bool) C.int {
	if set {
		return 1
	}
	return 0
}

func (d *drawing) batch(w *Workload) *C.batch {
	var sprites []C.picture
	for _, m := range d.sprites {
		sprites = append(sprites, picture(w, m))
	}
	b := &C.batch{
		frame: picture(w, d.frame), sprites: pin(w, &sprites[0]), places: (*C.place)(unsafe.Pointer(pin(w, &d.places[0]))),
		sprite_count: C.int(len(sprites)), place_count: C.int(len(d.places)), table_count: C.int(len(d.tables)),
		keyed: cBool(d.keyed), flip: cBool(d.flipX),
	}
	if d.remap != nil {
		b.remap = pinBytes(w, &d.remap[0])
	}
	var tables []*C.uint8_t
	for _, t := range d.tables {
		tables = append(tables, pinBytes(w, &t[0][0]))
	}
	if tables != nil {
		b.tables = pin(w, &tables[0])
	}
	return pin(w, b)
}

func openAllegro(w *Workload, b *C.batch) *C.allegro {
	a := C.allegro_open(b)
	w.cleanUp = append(w.cleanUp, func() { C.allegro_close(a) })
	return a
}

func closeLater(w *Workload, s *C.sdl) *C.sdl {
	w.cleanUp = append(w.cleanUp, func() { C.sdl_close(s) })
	return s
}

// addPeers adds each peer that has a call for the effect.
func (d *drawing) addPeers(w *Workload) {
	b, plain := d.batch(w), d.remap == nil && d.tables == nil
	w.add("C loop", Peer, func() { C.loop_draw(b) })
	if len(d.sprites) == 1 && d.sprites[0].Rect == d.frame.Rect {
		w.add("memory", Limit, func() { C.loop_move(b) })
	}
	if plain || !d.flipX {
		a := openAllegro(w, b)
		w.add("Allegro", Peer, func() { C.allegro_draw(a, 0) })
		if !d.flipX && (d.keyed || !plain) {
			w.add("Allegro RLE", Peer, func() { C.allegro_draw(a, 1) })
		}
	}
	if plain && !d.flipX {
		s := closeLater(w, C.sdl_open(b, 0))
		w.add("SDL2", Peer, func() { C.sdl_draw(s) })
		if d.keyed {
			s := closeLater(w, C.sdl_open(b, 1))
			w.add("SDL2 RLE", Peer, func() { C.sdl_draw(s) })
		}
	}
}

func (st stretching) addPeers(w *Workload) {
	a := openAllegro(w, st.batch(w))
	// Allegro samples a pixel's corner, not its centre. At whole multiples that is the same.
	w.Runners = append(w.Runners, Runner{"Allegro", Peer, func() { C.allegro_stretch(a, C.int(st.percent)) }, st.percent%100 != 0})
}

func (e *expansion) frames(w *Workload) *C.frames {
	colors := e.colors
	return &C.frames{
		src: picture(w, e.src), dst: pinBytes(w, &e.dst[0]), colors: (*C.uint32_t)(pin(w, &colors[0])),
		size: C.int(e.size), stride: C.int(e.stride), scale: C.int(e.scale), count: C.int(e.count),
	}
}

func (e *expansion) addPeers(w *Workload) {
	f, rgba := e.frames(w), (*C.uint8_t)(&e.rgba[0].R)
	if e.scale > 1 {
		w.add("filling the output", Limit, func() { C.loop_fill(f) })
	}
	if e.scale > 1 || e.keyed {
		return
	}
	w.add("C loop", Peer, func() { C.loop_expand(f) })
	if e.isDefault && e.size == 2 {
		w.add("MMX", Peer, func() { C.loop_expand_mmx(f) })
		w.add("C, vectorised", Limit, func() { C.loop_expand_arithmetic(f) })
	}
	if len(e.src.Pix) > 1<<12 {
		w.add("memory", Limit, func() { C.loop_widen(f) })
	}
	if e.size == 2 {
		a := openAllegroScreen(w, f, rgba)
		w.add("Allegro", Peer, func() { C.allegro_expand(a, C.int(e.count)) })
	}
	s := closeLater(w, C.sdl_open_expand(f, rgba))
	w.add("SDL2", Peer, func() { C.sdl_expand(s, C.int(e.count)) })
}

func openAllegroScreen(w *Workload, f *C.frames, rgba *C.uint8_t) *C.allegro_screen {
	a := C.allegro_open_screen(f, rgba)
	w.cleanUp = append(w.cleanUp, func() { C.allegro_close_screen(a) })
	return a
}

// addPeers draws each pass with whichever of Allegro's plain and RLE calls is the faster for it.
func (st *staging) addPeers(w *Workload, e *expansion) {
	var passes []func()
	for _, d := range st.passes {
		a := openAllegro(w, d.batch(w))
		trial := &Workload{Pixels: 1}
		trial.add("", Peer, func() { C.allegro_draw(a, 0) })
		trial.add("", Peer, func() { C.allegro_draw(a, 1) })
		times := trial.Measure(0)
		passes = append(passes, trial.Runners[slices.Index(times, slices.Min(times))].Run)
	}
	screen := openAllegroScreen(w, e.frames(w), (*C.uint8_t)(&e.rgba[0].R))
	w.add("Allegro", Peer, func() {
		for _, pass := range passes {
			pass()
		}
		C.allegro_expand(screen, 1)
	})
}

func addTablePeers(w *Workload, colors []color.RGBA) {
	// Allegro weighs the channels, and has six bits of each.
	w.Runners = append(w.Runners, Runner{"Allegro", Peer, func() { C.allegro_trans_table((*C.uint8_t)(&colors[0].R)) }, true})
}
