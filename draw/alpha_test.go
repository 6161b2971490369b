package draw_test

import (
	"image"
	"image/color"
	"image/color/palette"
	"slices"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/draw"
)

func TestConvertSoftKeepsFaintColoursAndGivesTheAlpha(t *testing.T) {
	red, blue, magenta := color.NRGBA{R: 255, A: 255}, color.NRGBA{B: 255, A: 255}, color.NRGBA{R: 255, B: 255, A: 255}
	colors := color.Palette{color.NRGBA{}, color.NRGBA{R: 255, A: 1}, color.NRGBA{B: 255, A: 127}, red, magenta, color.NRGBA{R: 255, B: 255, A: 9}}
	area := image.Rect(3, 5, 9, 6)
	indexed := &image.Paletted{Pix: []uint8{0, 1, 2, 3, 4, 5}, Stride: 6, Rect: area, Palette: colors}
	straight, premultiplied, deep := image.NewNRGBA(area), image.NewRGBA(area), image.NewNRGBA64(area)
	for i, c := range colors {
		straight.Set(3+i, 5, c)
		premultiplied.Set(3+i, 5, c)
		deep.Set(3+i, 5, c)
	}
	p := color.Palette{color.Black, red, blue, magenta}
	for _, src := range []image.Image{indexed, straight, premultiplied, deep, struct{ image.Image }{straight}} {
		for _, o := range []draw.ConvertOptions{{}, {Dither: true}, {Ordered: true}} {
			o.Key, o.Transparent = blit8.KeyOf(7), magenta
			m, alpha, err := draw.ConvertSoft(src, p, &o)
			if err != nil {
				t.Fatal(err)
			}
			if !slices.Equal(m.Pix, []uint8{7, 1, 2, 1, 7, 7}) || !slices.Equal(alpha.Pix, []uint8{0, 1, 127, 255, 0, 0}) || alpha.Rect != area {
				t.Errorf("%T, %+v: indices %v, and alpha %v in %v", src, o, m.Pix, alpha.Pix, alpha.Rect)
			}
		}
		if m, alpha, err := draw.ConvertSoft(src, p, nil); err != nil || !slices.Equal(m.Pix[1:], []uint8{1, 2, 1, 3, 3}) || alpha.Pix[5] != 9 {
			t.Errorf("%T without a key: %v, %v, %v", src, m, alpha, err)
		}
	}
	if _, _, err := draw.ConvertSoft(image.Black, palette.Plan9, nil); err == nil {
		t.Error("an endless image was converted")
	}
}
