//go:build peers

package equivalents

/*
#cgo LDFLAGS: -lalleg
#define ALLEGRO_NO_MAGIC_MAIN
#include <allegro.h>
#include <errno.h>

static int start_allegro(void) {
	_rgb_r_shift_16 = 11, _rgb_g_shift_16 = 5, _rgb_b_shift_16 = 0;
	return install_allegro(SYSTEM_NONE, &errno, atexit);
}

static unsigned char *row(BITMAP *b, int y) { return b->line[y]; }

static void take_red(const PALETTE p, int src, int dst, RGB *mixed) { *mixed = (RGB){p[src].r, p[dst].g, p[dst].b}; }
static void create_red_table(const PALETTE p) { create_color_table(color_map, p, take_red, NULL); }
*/
import "C"

import (
	"image"
	"image/color"
	"unsafe"
)

func init() {
	if C.start_allegro() != 0 {
		panic("cannot start Allegro")
	}
}

// allegro is an input in Allegro's types.
type allegro struct {
	input
	frame, sprite *C.BITMAP
	x, y          C.int
}

// sixBits converts to Allegro's palette entries.
func sixBits(c color.Color) C.RGB {
	r, g, b, _ := c.RGBA()
	return C.RGB{r: C.uchar(r >> 10), g: C.uchar(g >> 10), b: C.uchar(b >> 10)}
}

func allegroPalette(p color.Palette) *C.RGB {
	entries := new([256]C.RGB)
	for i, c := range p {
		entries[i] = sixBits(c)
	}
	return &entries[0]
}

func newBitmap(m *image.Paletted) *C.BITMAP {
	b := C.create_bitmap_ex(8, C.int(m.Rect.Dx()), C.int(m.Rect.Dy()))
	copy(bytesAt(C.row(b, 0), len(m.Pix)), m.Pix)
	return b
}

func (a allegro) stretch(call func(x, y, w, h C.int), percent int) {
	size := a.stretched(percent).Size()
	call(a.x, a.y, C.int(size.X), C.int(size.Y))
}

func (a allegro) stretchBlit(x, y, w, h C.int) {
	C.stretch_blit(a.sprite, a.frame, 0, 0, a.sprite.w, a.sprite.h, x, y, w, h)
}

func (a allegro) stretchSprite(x, y, w, h C.int) { C.stretch_sprite(a.frame, a.sprite, x, y, w, h) }

func (a allegro) expand() []byte {
	deep := C.create_bitmap_ex(16, a.frame.w, a.frame.h)
	defer C.destroy_bitmap(deep)
	C.blit(a.frame, deep, 0, 0, 0, 0, a.frame.w, a.frame.h)
	return C.GoBytes(unsafe.Pointer(C.row(deep, 0)), 2*deep.w*deep.h)
}

func colorMap() []byte { return C.GoBytes(unsafe.Pointer(C.color_map), 1<<16) }

// allegroDraws change the frame.
var allegroDraws = map[string]func(allegro){
	"blit":                func(a allegro) { C.blit(a.sprite, a.frame, 0, 0, a.x, a.y, a.sprite.w, a.sprite.h) },
	"masked_blit":         func(a allegro) { C.masked_blit(a.sprite, a.frame, 0, 0, a.x, a.y, a.sprite.w, a.sprite.h) },
	"draw_sprite":         func(a allegro) { C.draw_sprite(a.frame, a.sprite, a.x, a.y) },
	"draw_sprite_h_flip":  func(a allegro) { C.draw_sprite_h_flip(a.frame, a.sprite, a.x, a.y) },
	"draw_sprite_v_flip":  func(a allegro) { C.draw_sprite_v_flip(a.frame, a.sprite, a.x, a.y) },
	"draw_sprite_vh_flip": func(a allegro) { C.draw_sprite_vh_flip(a.frame, a.sprite, a.x, a.y) },
	"draw_lit_sprite":     func(a allegro) { C.draw_lit_sprite(a.frame, a.sprite, a.x, a.y, lightLevel) },
	"draw_trans_sprite":   func(a allegro) { C.draw_trans_sprite(a.frame, a.sprite, a.x, a.y) },
	"draw_rle_sprite": func(a allegro) {
		runs := C.get_rle_sprite(a.sprite)
		defer C.destroy_rle_sprite(runs)
		C.draw_rle_sprite(a.frame, runs, a.x, a.y)
	},
	"stretch_blit 300%":   func(a allegro) { a.stretch(a.stretchBlit, 300) },
	"stretch_blit 50%":    func(a allegro) { a.stretch(a.stretchBlit, 50) },
	"stretch_sprite 300%": func(a allegro) { a.stretch(a.stretchSprite, 300) },
	"rectfill": func(a allegro) {
		C.rectfill(a.frame, C.int(clip.Min.X), C.int(clip.Min.Y), C.int(clip.Max.X-1), C.int(clip.Max.Y-1), fillIndex)
	},
	"clear_to_color": func(a allegro) { C.clear_to_color(a.frame, fillIndex) },
	"set_clip_rect": func(a allegro) {
		C.set_clip_rect(a.frame, C.int(clip.Min.X), C.int(clip.Min.Y), C.int(clip.Max.X-1), C.int(clip.Max.Y-1))
		C.blit(a.sprite, a.frame, 0, 0, a.x, a.y, a.sprite.w, a.sprite.h)
	},
	"create_sub_bitmap": func(a allegro) {
		sub := C.create_sub_bitmap(a.frame, C.int(clip.Min.X), C.int(clip.Min.Y), C.int(clip.Dx()), C.int(clip.Dy()))
		defer C.destroy_bitmap(sub)
		C.blit(a.sprite, sub, 0, 0, a.x, a.y, a.sprite.w, a.sprite.h)
	},
}

// allegroQueries give a result of their own.
var allegroQueries = map[string]func(allegro) []byte{
	"blit to 16 bits": allegro.expand,
	"set_palette_range": func(a allegro) []byte {
		entries := new([256]C.RGB)
		for i, c := range a.colors {
			entries[firstColor+i] = sixBits(c)
		}
		C.set_palette_range(&entries[0], firstColor, C.int(firstColor+len(a.colors)-1), 0)
		return a.expand()
	},
	"bestfit_color": func(a allegro) (indices []byte) {
		for _, c := range a.colors {
			c := sixBits(c)
			indices = append(indices, byte(C.bestfit_color(allegroPalette(a.input.frame.Palette), C.int(c.r), C.int(c.g), C.int(c.b))))
		}
		return indices
	},
	"create_trans_table": func(a allegro) []byte {
		C.create_trans_table(C.color_map, allegroPalette(a.input.frame.Palette), 64, 64, 64, nil)
		return colorMap()
	},
	"create_light_table": func(a allegro) []byte {
		C.create_light_table(C.color_map, allegroPalette(a.input.frame.Palette), 0, 0, 0, nil)
		return colorMap()
	},
	"create_color_table": func(a allegro) []byte {
		C.create_red_table(allegroPalette(a.input.frame.Palette))
		return colorMap()
	},
}

func runAllegro(name string, in input) []byte {
	a := allegro{in, newBitmap(in.frame), newBitmap(in.sprite), C.int(in.at.X), C.int(in.at.Y)}
	defer C.destroy_bitmap(a.frame)
	defer C.destroy_bitmap(a.sprite)
	C.color_map = (*C.COLOR_MAP)(C.CBytes(bytesAt(in.table, 1<<16)))
	defer C.free(unsafe.Pointer(C.color_map))
	C.set_palette(allegroPalette(in.frame.Palette))
	if query := allegroQueries[name]; query != nil {
		return query(a)
	}
	allegroDraws[name](a)
	return C.GoBytes(unsafe.Pointer(C.row(a.frame, 0)), C.int(len(in.frame.Pix)))
}
