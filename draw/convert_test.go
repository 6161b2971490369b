package draw_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/color/palette"
	stddraw "image/draw"
	"strings"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/draw"
)

func row(p color.Palette, pix ...uint8) *image.Paletted {
	return &image.Paletted{Pix: pix, Stride: len(pix), Rect: image.Rect(5, 7, 5+len(pix), 8), Palette: p}
}

func trueColour(m image.Image) image.Image {
	copied := image.NewNRGBA(m.Bounds())
	stddraw.Draw(copied, copied.Rect, m, copied.Rect.Min, stddraw.Src)
	return copied
}

func TestConvertIndices(t *testing.T) {
	black, green, pink := color.RGBA{A: 255}, color.RGBA{10, 180, 30, 255}, color.RGBA{255, 0, 255, 255}
	nearlyPink, clearPink := color.RGBA{254, 0, 255, 255}, color.NRGBA{255, 0, 255, 0}
	cycling, keyed := color.Palette{black, green, black, green}, color.Palette{pink, black, green}
	key0 := draw.ConvertOptions{Key: blit8.KeyOf(0)}
	marked := draw.ConvertOptions{Key: blit8.KeyOf(3), Transparent: pink}
	for name, c := range map[string]struct {
		src  image.Image
		p    color.Palette
		o    draw.ConvertOptions
		want []uint8
	}{
		"repeated colours":           {row(cycling, 3, 2, 1, 0), cycling, draw.ConvertOptions{}, []uint8{3, 2, 1, 0}},
		"the key's colour repeated":  {row(cycling, 0, 2, 3), cycling, key0, []uint8{0, 2, 3}},
		"an opaque key":              {row(keyed, 0, 1, 2), keyed, key0, []uint8{0, 1, 2}},
		"a transparent target entry": {row(keyed, 0, 1), color.Palette{clearPink, black}, key0, []uint8{0, 1}},
		"unused entries differ":      {row(color.Palette{pink, pink, black, green, pink}, 3, 2), cycling, key0, []uint8{3, 2}},
		"a transparent source entry": {row(color.Palette{black, clearPink, black, green}, 1, 3), cycling, key0, []uint8{0, 3}},
		"part of a sheet":            {row(append(cycling, pink), 4, 3, 2).SubImage(image.Rect(6, 7, 8, 8)), cycling, key0, []uint8{3, 2}},
		"only the key agrees":        {row(color.Palette{black, black, green}, 0, 2), cycling, key0, []uint8{2, 1}},
		"padding before the key":     {row(cycling, 2), cycling[:2], marked, []uint8{0}},
		"a marked background":        {trueColour(row(color.Palette{pink, nearlyPink, green}, 0, 1, 2)), keyed, marked, []uint8{3, 0, 2}},
		"a marked entry":             {row(keyed, 0, 1), keyed, marked, []uint8{3, 1}},
	} {
		for _, c.o.Dither = range []bool{false, true} {
			if got, err := draw.Convert(c.src, c.p, &c.o); err != nil {
				t.Errorf("%s: %v", name, err)
			} else if !bytes.Equal(got.Pix, c.want) || got.Rect != c.src.Bounds() {
				t.Errorf("%s, with Dither %v: got %v in %v, want %v", name, c.o.Dither, got.Pix, got.Rect, c.want)
			}
		}
	}
	for _, src := range []image.Image{row(keyed, 0, 1), trueColour(row(keyed, 0, 1))} {
		if m, err := draw.Convert(src, keyed, &draw.ConvertOptions{Transparent: pink}); m != nil || err != draw.ErrNoKey {
			t.Errorf("a marked %T without a key gives the error %v", src, err)
		}
	}
	if _, err := draw.Convert(row(keyed, 9), keyed, nil); !strings.Contains(fmt.Sprint(err), "index 9") {
		t.Errorf("an index with no colour gives the error %v", err)
	}
}

func FuzzConvert(f *testing.F) {
	for n := range 200 {
		f.Add(uint64(n), uint8(n), uint8(n*n), n%2 == 0)
	}
	f.Fuzz(func(t *testing.T, seed uint64, kind, key uint8, dither bool) {
		d := roll(seed)
		src, _ := d.image(int(kind%imageKinds), image.Pt(d.IntN(80), d.IntN(50)))
		p := append(color.Palette{color.Black, color.Black}, d.palette()...)
		p = p[:min(len(p), 256)]
		if m, ok := src.(*image.Paletted); ok {
			src = foreign{m} // always searched, even if the palettes happen to agree
		}
		got, err := draw.Convert(src, p, &draw.ConvertOptions{Key: blit8.KeyOf(key), Dither: dither})
		if err != nil {
			t.Fatal(err)
		}
		var allowed color.Palette
		for _, c := range got.Palette[:len(p)] {
			if _, _, _, a := c.RGBA(); a != 0 {
				allowed = append(allowed, c)
			}
		}
		for i, index := range got.Pix {
			x, y := got.Rect.Min.X+i%got.Stride, got.Rect.Min.Y+i/got.Stride
			_, _, _, a := src.At(x, y).RGBA()
			_, _, _, gotAlpha := got.At(x, y).RGBA()
			if (a < 0x8000) != (index == key) || (a < 0x8000) != (gotAlpha == 0) || index != key && int(index) >= len(p) {
				t.Fatalf("alpha %#x became index %d, with key %d", a, index, key)
			}
			if !dither && a == 0xffff && got.At(x, y) != allowed.Convert(src.At(x, y)) {
				t.Fatalf("%v became %v, which is not the nearest", src.At(x, y), got.At(x, y))
			}
		}
	})
}

func TestConvertDithersWithinWhatIsShown(t *testing.T) {
	src, p := image.NewNRGBA(image.Rect(0, 0, 40, 40)), color.Palette{color.Black, color.White}
	for i := range 40 * 20 {
		src.Set(20+i%20, i/20, color.Gray{100})
	}
	shown, o := image.Rect(20, 0, 40, 40), &draw.ConvertOptions{Key: blit8.KeyOf(2), Dither: true}
	got, err := draw.Convert(src, p, o)
	want := image.NewPaletted(shown, p)
	stddraw.FloydSteinberg.Draw(want, shown, src, shown.Min)
	for y := 0; y < 40 && err == nil; y++ {
		if !bytes.Equal(got.Pix[40*y+20:][:20], want.Pix[20*y:][:20]) {
			t.Fatalf("row %d differs from the shown part dithered alone", y)
		}
	}
	if _, noKey := draw.Convert(src, p, nil); err != nil || noKey != draw.ErrNoKey {
		t.Errorf("the errors are %v with a key, and %v without", err, noKey)
	}
}

func TestConvertRefusesBadInput(t *testing.T) {
	if _, err := draw.Convert(image.Black, palette.Plan9, nil); err == nil {
		t.Error("an endless image was accepted")
	}
	for want, p := range map[string]color.Palette{
		"has 0 colours": nil, "has 257 colours": make(color.Palette, 257), "entry 1 is nil": {color.Black, nil},
		"the key or transparent": {color.Black, color.Transparent},
	} {
		if _, err := draw.Convert(image.NewGray(image.Rect(0, 0, 1, 1)), p, &draw.ConvertOptions{Key: blit8.KeyOf(0)}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("the error is %v, want one with %q", err, want)
		}
	}
}
