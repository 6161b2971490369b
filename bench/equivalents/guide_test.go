//go:build peers

package equivalents

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
	"github.com/blit8/blit8/tables"
)

func randomColors(r *rand.Rand, n int) (colors []color.RGBA) {
	for range n {
		colors = append(colors, color.RGBA{uint8(r.Int()), uint8(r.Int()), uint8(r.Int()), 0xff})
	}
	return colors
}

func randomPalette(seed uint64) (p color.Palette) {
	for _, c := range randomColors(rand.New(rand.NewPCG(seed, 0)), 256) {
		p = append(p, c)
	}
	return p
}

// newInput is random throughout, so that no table hides a key by accident.
func newInput(at image.Point) input {
	r, p := rand.New(rand.NewPCG(1, 2)), randomPalette(1)
	in := input{
		frame: image.NewPaletted(image.Rect(0, 0, 96, 80), p), sprite: image.NewPaletted(image.Rect(0, 0, 24, 18), p),
		at: at, table: new([256][256]uint8), colors: randomColors(r, 200),
	}
	for _, pix := range [][]byte{in.frame.Pix, in.sprite.Pix, bytesAt(in.table, 1<<16)} {
		for i := range pix {
			pix[i] = uint8(r.Int())
		}
	}
	for range len(in.sprite.Pix) / 2 {
		in.sprite.Pix[r.IntN(len(in.sprite.Pix))] = 0
	}
	return in
}

var (
	inside  = image.Pt(5, 11)
	clipped = image.Pt(-7, 68)
	key     = blit8.KeyOf(0)
)

func library(name string, in input) []byte {
	if strings.HasPrefix(name, "SDL_") {
		return runSDL(name, in)
	}
	return runAllegro(name, in)
}

func (in input) draw(o blit8.Options) []byte { return in.drawOn(in.frame, o) }

func (in input) drawOn(dst *image.Paletted, o blit8.Options) []byte {
	blit8.Draw(dst, in.at, in.sprite, in.sprite.Rect, &o)
	return in.frame.Pix
}

func (in input) stretch(percent int, o blit8.Options) []byte {
	blit8.Stretch(in.frame, in.stretched(percent), in.sprite, in.sprite.Rect, &o)
	return in.frame.Pix
}

func (in input) fill(r image.Rectangle) []byte {
	blit8.Fill(in.frame, r, fillIndex, nil)
	return in.frame.Pix
}

func (in input) expand(f blit8.Format, changed ...color.RGBA) []byte {
	e, out := blit8.NewExpander(in.frame.Palette, f), make([]byte, len(in.frame.Pix)*f.BytesPerPixel())
	e.SetColors(firstColor, changed)
	e.Expand(out, in.frame.Stride*f.BytesPerPixel(), in.frame, nil)
	return out
}

func (in input) match() []byte {
	indices := make([]byte, len(in.colors))
	blit8.NewMatcher(in.frame.Palette).Match(indices, bytesAt(&in.colors[0], 4*len(indices)), kernels.Auto)
	return indices
}

func newBuilder(t *testing.T, p color.Palette, reserved ...uint8) *tables.Builder {
	b, err := tables.NewBuilder(p, reserved...)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestSameBytes(t *testing.T) {
	drawWith := func(o blit8.Options) func(input) []byte { return func(in input) []byte { return in.draw(o) } }
	for names, ours := range map[string]func(input) []byte{
		"SDL_BlitSurface, blit":                     drawWith(blit8.Options{}),
		"SDL_SetColorKey, draw_sprite, masked_blit": drawWith(blit8.Options{Key: key}),
		"draw_sprite_h_flip":                        drawWith(blit8.Options{Key: key, FlipX: true}),
		"draw_sprite_v_flip":                        drawWith(blit8.Options{Key: key, FlipY: true}),
		"draw_sprite_vh_flip":                       drawWith(blit8.Options{Key: key, FlipX: true, FlipY: true}),
		"draw_lit_sprite":                           func(in input) []byte { return in.draw(blit8.Options{Key: key, Remap: &in.table[lightLevel]}) },
		"draw_trans_sprite":                         func(in input) []byte { return in.draw(blit8.Options{Blend: blit8.NewBlend(in.table)}) },
		"SDL_SetSurfaceRLE, draw_rle_sprite": func(in input) []byte {
			blit8.DrawPacked(in.frame, in.at, blit8.Pack(in.sprite, 0), in.sprite.Rect, nil)
			return in.frame.Pix
		},
		"stretch_blit 300%":      func(in input) []byte { return in.stretch(300, blit8.Options{}) },
		"stretch_sprite 300%":    func(in input) []byte { return in.stretch(300, blit8.Options{Key: key}) },
		"SDL_FillRect, rectfill": func(in input) []byte { return in.fill(clip) },
		"clear_to_color":         func(in input) []byte { return in.fill(in.frame.Rect) },
		"SDL_SetClipRect, set_clip_rect": func(in input) []byte {
			view := blit8.View(in.frame, clip)
			return in.drawOn(&view, blit8.Options{})
		},
		"create_sub_bitmap": func(in input) []byte {
			view := blit8.View(in.frame, clip)
			view.Rect = view.Rect.Sub(view.Rect.Min)
			return in.drawOn(&view, blit8.Options{})
		},
		"SDL_BlitSurface to RGB565, blit to 16 bits": func(in input) []byte { return in.expand(blit8.RGB565LE) },
		"SDL_BlitSurface to ARGB8888":                func(in input) []byte { return in.expand(blit8.BGRA) },
		"SDL_SetPaletteColors, set_palette_range":    func(in input) []byte { return in.expand(blit8.RGB565LE, in.colors...) },
		"SDL_MapRGB": input.match,
	} {
		for name := range strings.SplitSeq(names, ", ") {
			for _, at := range []image.Point{inside, clipped} {
				if !bytes.Equal(library(name, newInput(at)), ours(newInput(at))) {
					t.Errorf("%s at %v gives other bytes than blit8", name, at)
				}
			}
		}
	}
}

func TestSDLMapsBetweenPalettes(t *testing.T) {
	in := newInput(inside)
	in.sprite.Palette = randomPalette(2)
	want := library("SDL_BlitSurface", in)
	remap, err := newBuilder(t, in.frame.Palette).From(in.sprite.Palette)
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(in.draw(blit8.Options{Remap: remap}), want) {
		t.Error("a remap from Builder.From gives other bytes than SDL")
	}
}

// A centre that falls on the edge between two source pixels may go either way,
// so these scales have none that SDL's fixed point rounds.
func TestSDLStretchesByCentres(t *testing.T) {
	for _, percent := range []int{50, 200, 300} {
		name := fmt.Sprintf("SDL_SoftStretch %d%%", percent)
		if !bytes.Equal(library(name, newInput(inside)), newInput(inside).stretch(percent, blit8.Options{})) {
			t.Errorf("%s gives other bytes than Stretch", name)
		}
	}
}

// At half size, a pixel's corner is one source pixel up and left of its centre.
func TestAllegroStretchesByCorners(t *testing.T) {
	in := newInput(inside)
	want := library("stretch_blit 50%", in)
	blit8.Stretch(in.frame, in.stretched(50), in.sprite, in.sprite.Rect.Sub(image.Pt(1, 1)), nil)
	if !bytes.Equal(in.frame.Pix, want) {
		t.Error("stretch_blit does not sample corners")
	}
}

// Allegro has six bits a channel and weighs the channels, so its searches agree
// with blit8's only roughly. Unrelated entries are about 170 apart.
func TestAllegroFindsSimilarColors(t *testing.T) {
	in := newInput(inside)
	b := newBuilder(t, in.frame.Palette, 0)
	light := b.Ramp(color.Black, 256)
	slices.Reverse(light)
	for name, ours := range map[string][]byte{
		"bestfit_color":      in.match(),
		"create_trans_table": bytesAt(b.Alpha(1, 4), 1<<16),
		"create_light_table": bytesAt(&light[0], 1<<16),
		"create_color_table": bytesAt(b.Mix(func(s, d color.RGBA) color.RGBA { return color.RGBA{R: s.R, G: d.G, B: d.B} }), 1<<16),
	} {
		total := 0.0
		for i, theirs := range library(name, in) {
			x, y := in.frame.Palette[theirs].(color.RGBA), in.frame.Palette[ours[i]].(color.RGBA)
			total += math.Hypot(math.Hypot(float64(x.R)-float64(y.R), float64(x.G)-float64(y.G)), float64(x.B)-float64(y.B))
		}
		if mean := total / float64(len(ours)); mean == 0 || mean > 40 {
			t.Errorf("%s: colours are on average %.0f from blit8's; want near but not the same", name, mean)
		}
	}
}

func TestAllegroKeysThroughItsTable(t *testing.T) {
	for dst, result := range library("create_trans_table", newInput(inside))[:256] {
		if int(result) != dst {
			t.Fatalf("index 0 over %d gives %d", dst, result)
		}
	}
}
