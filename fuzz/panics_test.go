package fuzz

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
)

var square = image.Rect(0, 0, 8, 8)

// refuses checks that call panics with a message that holds want, before it
// has changed the canvas that it is given.
func refuses(t *testing.T, want string, call func(canvas *image.Paletted)) {
	t.Helper()
	canvas := image.NewPaletted(image.Rect(0, 0, 32, 8), nil)
	copy(canvas.Pix, canaries)
	if message := panicOf(func() { call(canvas) }); !strings.Contains(message, want) || !strings.HasPrefix(message, "blit8: ") {
		t.Errorf("the panic is %q, want one with %q", message, want)
	}
	if !bytes.Equal(canvas.Pix, canaries) {
		t.Errorf("%q came after a write", want)
	}
}

func TestMalformedImagesPanicBeforeAnyWrite(t *testing.T) {
	good, e := image.NewPaletted(square, nil), blit8.NewExpander(nil, blit8.RGBA)
	for _, c := range []struct {
		length, stride int
		rect           image.Rectangle
		want           string
	}{
		{63, 8, square, ".Pix is too short: length 63, for 8 rows of 8 at stride 8"},
		{0, 8, square, ".Pix is too short"},
		{64, 7, square, ".Stride 7 is less than the row length 8"},
		{64, 0, image.Rect(0, 0, 8, 1), ".Stride 0 is less than"},
		{64, -8, square, ".Stride -8 is negative"},
		{64, -1, image.Rect(0, 0, 8, 1), ".Stride -1 is negative"},
		{64, math.MaxInt, square, ".Pix is too short"},
		{64, math.MaxInt/2 + 1, image.Rect(0, 0, 8, 5), ".Pix is too short"}, // the product wraps to zero
		{64, 8, image.Rect(0, math.MinInt, 8, math.MaxInt), ".Pix is too short"},
		{64, 8, image.Rect(math.MinInt, 0, math.MaxInt, 1), ".Stride 8 is less than"},
		{64, 8, image.Rectangle{image.Pt(8, 0), image.Pt(0, 8)}, ".Rect (8,0)-(0,8) is inverted"},
		{64, 8, image.Rectangle{image.Pt(0, math.MaxInt), image.Pt(8, math.MinInt)}, ".Rect"}, // its height wraps to 1
		{-1, 0, square, " is nil"},
	} {
		bad := func(canvas *image.Paletted) *image.Paletted {
			if c.length < 0 {
				return nil
			}
			return &image.Paletted{Pix: canvas.Pix[:c.length], Stride: c.stride, Rect: c.rect}
		}
		dst, src := "dst"+c.want, "src"+c.want
		refuses(t, dst, func(m *image.Paletted) { blit8.Draw(bad(m), image.Point{}, good, square, nil) })
		refuses(t, dst, func(m *image.Paletted) { blit8.Stretch(bad(m), square, good, square, nil) })
		refuses(t, dst, func(m *image.Paletted) { blit8.DrawPacked(bad(m), image.Point{}, blit8.Pack(good, 1), square, nil) })
		refuses(t, dst, func(m *image.Paletted) { blit8.Fill(bad(m), square, 1, nil) })
		refuses(t, dst, func(m *image.Paletted) { blit8.FillMany(bad(m), nil, 1, nil) })
		refuses(t, dst, func(m *image.Paletted) { blit8.DrawMany(bad(m), good, nil, nil) })
		refuses(t, dst, func(m *image.Paletted) { blit8.DrawTiles(bad(m), image.Point{}, oneTile(good), square, nil) })
		refuses(t, dst, func(m *image.Paletted) {
			blit8.DrawSoft(bad(m), image.Point{}, good, square, asAlpha(good), twoLevels(), nil)
		})
		refuses(t, dst, func(m *image.Paletted) {
			blit8.FillSoft(bad(m), square, 1, asAlpha(good), image.Point{}, twoLevels(), nil)
		})
		refuses(t, src, func(m *image.Paletted) {
			blit8.DrawSoft(m, image.Point{}, bad(m), square, asAlpha(good), twoLevels(), nil)
		})
		refuses(t, "alpha"+c.want, func(m *image.Paletted) {
			blit8.DrawSoft(m, image.Point{}, good, square, asAlpha(bad(m)), twoLevels(), nil)
		})
		refuses(t, "alpha"+c.want, func(m *image.Paletted) {
			blit8.FillSoft(m, square, 1, asAlpha(bad(m)), image.Point{}, twoLevels(), nil)
		})
		refuses(t, src, func(m *image.Paletted) { blit8.DrawMany(m, bad(m), nil, nil) })
		refuses(t, src, func(m *image.Paletted) { blit8.Draw(m, image.Pt(9, 0), bad(m), square, nil) })
		refuses(t, src, func(m *image.Paletted) { blit8.Stretch(m, m.Rect, bad(m), square, nil) })
		refuses(t, dst, func(m *image.Paletted) { blit8.Transform(bad(m), identity, good, square, nil) })
		refuses(t, src, func(m *image.Paletted) { blit8.Transform(m, identity, bad(m), square, nil) })
		refuses(t, src, func(m *image.Paletted) { blit8.SampleSpan(m.Pix, bad(m), 0, 0, 1, 1, nil) })
		refuses(t, src, func(m *image.Paletted) { blit8.Pack(bad(m), 0) })
		refuses(t, src, func(m *image.Paletted) { e.Expand(m.Pix, 32, bad(m), nil) })
		refuses(t, "before"+c.want, func(m *image.Paletted) { blit8.AppendChanges(nil, bad(m), good, kernels.Auto) })
		refuses(t, "after"+c.want, func(m *image.Paletted) { blit8.AppendChanges(nil, good, bad(m), kernels.Auto) })
		refuses(t, "m"+c.want, func(m *image.Paletted) { blit8.View(bad(m), square) })
		if c.length >= 0 {
			refuses(t, "m"+c.want, func(m *image.Paletted) { blit8.Check(bad(m), nil) })
		}
	}
}

func TestShortDestinationsPanicBeforeAnyWrite(t *testing.T) {
	src, e := image.NewPaletted(square, nil), blit8.NewExpander(nil, blit8.RGBA)
	for _, c := range []struct {
		length, stride, scale int
		want                  string
	}{
		{255, 32, 1, "dst is too short: length 255, for 8 rows of 32 at stride 32"},
		{256, 31, 1, "stride 31 is less than the row length 32"},
		{256, -32, 1, "stride -32 is negative"},
		{256, math.MaxInt, 1, "dst is too short"},
		{256, 64, 2, "dst is too short"},
		{256, 32, math.MaxInt/4 + 2, "stride 32 is less than"}, // the row's length wraps to 32
		{256, 32, -1, "Scale -1 is negative"},
	} {
		refuses(t, c.want, func(m *image.Paletted) {
			e.Expand(m.Pix[:c.length], c.stride, src, &blit8.ExpandOptions{Scale: c.scale})
		})
	}
	for want, call := range map[string]func(){
		"length 63":                              func() { e.Expand32(make([]uint32, 63), 8, src, nil) },
		"16-bit pixels, but the format is RGBA":  func() { e.Expand16(make([]uint16, 999), 16, src, nil) },
		"run past index 255":                     func() { e.SetColors(255, make([]color.RGBA, 2)) },
		"unknown Format(5)":                      func() { blit8.NewExpander(nil, 5) },
		"1 to 8 bits of each index, not 0 and 4": func() { blit8.LiveBlend(src.Pix, 0, 4) },
		"1 to 8 bits of each index, not 1 and 9": func() { blit8.LiveBlend(make([]byte, 1024), 1, 9) },
		"64 entries, but 4 and 3 bits need 128":  func() { blit8.LiveBlend(src.Pix, 4, 3) },
		"nil table":                              func() { blit8.NewBlend(nil) },
		"the Expander is nil":                    func() { (*blit8.Expander)(nil).Expand(nil, 0, src, nil) },
		"src is nil":                             func() { blit8.DrawPacked(src, image.Point{}, nil, square, nil) },
		"rgba is too short":                      func() { new(blit8.Matcher).Match(make([]byte, 2), make([]byte, 7), kernels.Auto) },
		"colors is too short":                    func() { new(blit8.Matcher).Match64(make([]byte, 2), nil, kernels.Auto) },
		"the table has 0 rows":                   func() { blit8.Lookup(src.Pix, src.Pix, src.Pix, nil, kernels.Auto) },
	} {
		refuses(t, want, func(*image.Paletted) { call() })
	}
}

func oneTile(atlas *image.Paletted) *blit8.Tiles[uint8] {
	return &blit8.Tiles[uint8]{Places: []uint8{0}, Columns: 1, Atlas: atlas, TileSize: image.Pt(8, 8)}
}

// drawers calls each function that takes Options.
func drawers(o *blit8.Options) []func(*image.Paletted) {
	src := image.NewPaletted(square, nil)
	return []func(*image.Paletted){
		func(m *image.Paletted) { blit8.Draw(m, image.Point{}, src, square, o) },
		func(m *image.Paletted) { blit8.Draw(m, image.Pt(99, 99), src, square, o) },
		func(m *image.Paletted) { blit8.DrawSpan(m.Pix, src.Pix, o) },
		func(m *image.Paletted) { blit8.Check(nil, o) },
		func(m *image.Paletted) { blit8.DrawMany(m, src, []blit8.Stamp{{Rect: square}}, o) },
		func(m *image.Paletted) { blit8.FillMany(m, []image.Rectangle{square}, 0, o) },
		func(m *image.Paletted) { blit8.DrawTiles(m, image.Point{}, oneTile(src), square, o) },
		func(m *image.Paletted) { blit8.Fill(m, square, 0, o) },
		func(m *image.Paletted) { blit8.DrawSoft(m, image.Point{}, src, square, asAlpha(src), twoLevels(), o) },
		func(m *image.Paletted) { blit8.FillSoft(m, square, 0, asAlpha(src), image.Point{}, twoLevels(), o) },
		func(m *image.Paletted) { blit8.Stretch(m, m.Rect, src, square, o) },
		func(m *image.Paletted) { blit8.Transform(m, identity, src, square, o) },
		func(m *image.Paletted) { blit8.SampleSpan(m.Pix, src, 0, 0, 1, 1, o) },
		func(m *image.Paletted) { blit8.DrawPacked(m, image.Point{}, blit8.Pack(src, 1), square, o) },
	}
}

func TestTiersThatCannotRunPanic(t *testing.T) {
	src := image.NewPaletted(square, nil)
	for tier := kernels.Generic; tier != kernels.Auto; tier++ { // until it wraps
		if slices.Contains(kernels.Available(), tier) {
			continue
		}
		for _, call := range append(drawers(&blit8.Options{Tier: tier}),
			func(m *image.Paletted) { new(blit8.Expander).Expand(m.Pix, 32, src, &blit8.ExpandOptions{Tier: tier}) },
			func(m *image.Paletted) { blit8.AppendChanges(nil, m, m, tier) },
			func(m *image.Paletted) { blit8.Lookup(m.Pix, src.Pix, src.Pix, make([][256]uint8, 1), tier) },
			func(m *image.Paletted) { new(blit8.Matcher).Match(m.Pix[:8], src.Pix, tier) },
		) {
			refuses(t, "tier "+tier.String()+" cannot run", call)
		}
	}
}

func TestZeroValues(t *testing.T) {
	for _, call := range drawers(&blit8.Options{Blend: new(blit8.Blend)}) {
		refuses(t, "not made by NewBlend", call)
	}
	for _, call := range drawers(nil) {
		call(new(image.Paletted))
	}
	if _, ok := (blit8.Key{}).Index(); ok {
		t.Error("the zero Key names an index")
	}
	m := row(bytes.Clone(canaries))
	blit8.Draw(m, image.Point{}, new(image.Paletted), square, nil)
	blit8.DrawPacked(m, image.Point{}, new(blit8.Packed), square, nil)
	same(t, m.Pix, canaries, "empty sources")

	new(blit8.Expander).Expand(m.Pix, 128, row(canaries[:64]), nil)
	new(blit8.Matcher).Match(m.Pix[128:], make([]byte, 512), kernels.Auto)
	same(t, m.Pix, make([]byte, 256), "the zero Expander and Matcher")
}
