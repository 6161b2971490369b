package draw_test

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/draw"
	"github.com/blit8/blit8/internal/fidelity"
	"github.com/blit8/blit8/internal/pictures"
	"github.com/blit8/blit8/tables"
)

func makePalette(t *testing.T, o draw.PaletteOptions, images ...image.Image) color.Palette {
	t.Helper()
	p, err := draw.MakePalette(slices.Values(images), &o)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func convert(t *testing.T, m image.Image, p color.Palette, o draw.ConvertOptions) *image.Paletted {
	t.Helper()
	indexed, err := draw.Convert(m, p, &o)
	if err != nil {
		t.Fatal(err)
	}
	return indexed
}

func adaptive(m image.Image, colors int) color.Palette {
	return draw.Adaptive.Quantize(make(color.Palette, 0, colors), m)
}

func clear8(c color.Color) bool { _, _, _, a := c.RGBA(); return a == 0 }

// The sums pin the results for every tier and architecture. A change to the algorithm
// changes them, but must keep to the least PSNR, which is that of libimagequant 2.17.
func TestPalettesAreGoodAndTheSameEverywhere(t *testing.T) {
	for i, want := range []struct {
		least32, least256 float64
		sum               uint32
	}{
		{31.34, 39.03, 0xb8586175}, {34.01, 44.25, 0x35b84ec2}, {25.67, 49.68, 0xc2af4931}, {37.58, 46.42, 0x4b1eaf26},
	} {
		art, sum := pictures.All(400, 300)[i], crc32.NewIEEE()
		for _, c := range []struct {
			p     color.Palette
			least float64
		}{
			{adaptive(art.Image, 32), want.least32}, {adaptive(art.Image, 256), want.least256},
			{makePalette(t, draw.PaletteOptions{Colors: 64, Effects: 0.25, Fixed: color.Palette{3: color.White}}, art.Image), 0},
		} {
			if got := fidelity.Of(art.Image, convert(t, art.Image, c.p, draw.ConvertOptions{})).PSNR(); got < c.least {
				t.Errorf("%s in %d colours has %.2f dB, want at least %.2f", art.Name, len(c.p), got, c.least)
			}
			fmt.Fprint(sum, c.p)
			sum.Write(convert(t, art.Image, c.p, draw.ConvertOptions{Ordered: true}).Pix)
		}
		if sum.Sum32() != want.sum {
			t.Errorf("%s has the sum %#08x, want %#08x", art.Name, sum.Sum32(), want.sum)
		}
	}
}

// Each colour is one pixel, late in images that are large enough to be sampled. They differ by
// single steps, and lie among translucent pixels and transparent ones with colours of their own.
func TestArtThatFitsIsExact(t *testing.T) {
	var art []image.Image
	for half := range 2 {
		m := image.NewNRGBA(image.Rect(-3, 5, 597, 405))
		for i := range len(m.Pix) / 4 {
			copy(m.Pix[4*i:], []uint8{uint8(i), uint8(i >> 8), 9, uint8(i % 128)})
			if i%3 == 0 {
				copy(m.Pix[4*i:], []uint8{1, 200, 77, uint8(128 + i%128)})
			}
		}
		for i := range 127 {
			m.SetNRGBA(4*i, 404, color.NRGBA{uint8(i % 16), uint8(i / 16), uint8(half), 0xff})
		}
		art = append(art, m)
	}
	for _, effects := range []float64{0, 0.5} {
		p := makePalette(t, draw.PaletteOptions{Effects: effects}, art...)
		for _, m := range art {
			for _, ordered := range []bool{false, true} {
				if loss := fidelity.Of(m, convert(t, m, p, draw.ConvertOptions{Key: blit8.KeyOf(255), Ordered: ordered})); loss.Squares != 0 || len(p) != 256 || !clear8(p[255]) {
					t.Errorf("effects %v, ordered %v: %d entries, and the loss %+v", effects, ordered, len(p), loss)
				}
			}
		}
	}
}

func TestPaletteLayout(t *testing.T) {
	black, red, blue := color.RGBA{A: 255}, color.RGBA{200, 0, 0, 255}, color.RGBA{0, 0, 200, 255}
	pink, key := color.RGBA{255, 0, 255, 255}, color.NRGBA{255, 0, 255, 0}
	flag, sprite := row(color.Palette{blue, red}, 0, 1), row(color.Palette{blue, red, key}, 0, 1, 2)
	for name, c := range map[string]struct {
		art  image.Image
		o    draw.PaletteOptions
		want color.Palette
	}{
		"opaque":             {flag, draw.PaletteOptions{}, color.Palette{red, blue}},
		"one colour":         {flag, draw.PaletteOptions{Colors: 1}, color.Palette{color.RGBA{100, 0, 100, 255}}},
		"the key last":       {sprite, draw.PaletteOptions{}, color.Palette{red, blue, key}},
		"the key first":      {flag, draw.PaletteOptions{Key: blit8.KeyOf(0)}, color.Palette{key, red, blue}},
		"the key further on": {sprite, draw.PaletteOptions{Key: blit8.KeyOf(3)}, color.Palette{red, blue, black, key}},
		"a fixed key":        {sprite, draw.PaletteOptions{Fixed: color.Palette{1: color.Transparent}}, color.Palette{red, color.Transparent, blue}},
		"the key on a fixed": {flag, draw.PaletteOptions{Key: blit8.KeyOf(0), Fixed: color.Palette{red}}, color.Palette{color.NRGBA{200, 0, 0, 0}, red, blue}},
		"fixed art":          {flag, draw.PaletteOptions{Colors: 2, Fixed: color.Palette{1: red}}, color.Palette{blue, red}},
		"all fixed":          {flag, draw.PaletteOptions{Colors: 1, Fixed: color.Palette{black}}, color.Palette{black}},
		"around a fixed":     {flag, draw.PaletteOptions{Colors: 2, Fixed: color.Palette{color.RGBA{190, 0, 0, 255}}}, color.Palette{color.RGBA{190, 0, 0, 255}, blue}},
		"a marked colour":    {trueColour(row(color.Palette{pink, red}, 0, 1)), draw.PaletteOptions{Transparent: pink}, color.Palette{red, key}},
		"a marked entry":     {row(color.Palette{pink, red}, 0, 1), draw.PaletteOptions{Transparent: pink}, color.Palette{red, key}},
		"nothing shown":      {row(color.Palette{key}, 0), draw.PaletteOptions{Effects: 0.5}, color.Palette{black, key}},
	} {
		if got := makePalette(t, c.o, c.art); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestPaletteReadsAsRamps(t *testing.T) {
	var want color.Palette
	for _, hue := range [][3]uint8{{1, 1, 1}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1}} {
		for _, v := range []uint8{60, 120, 180, 240} {
			want = append(want, color.RGBA{hue[0] * v, hue[1] * v, hue[2] * v, 0xff})
		}
	}
	art := row(want, make([]uint8, len(want))...)
	for i := range art.Pix {
		art.Pix[i] = uint8(i * 7 % len(want))
	}
	if got := adaptive(art, 256); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMakePaletteRefusesBadInput(t *testing.T) {
	sprite := []image.Image{row(color.Palette{color.Black, color.Transparent}, 0, 1)}
	for want, c := range map[string]struct {
		art []image.Image
		o   draw.PaletteOptions
	}{
		"not 257":            {sprite, draw.PaletteOptions{Colors: 257}},
		"not -1":             {sprite, draw.PaletteOptions{Colors: -1}},
		"the key 8":          {sprite, draw.PaletteOptions{Colors: 8, Key: blit8.KeyOf(8)}},
		"9 fixed":            {sprite, draw.PaletteOptions{Colors: 8, Fixed: make(color.Palette, 9)}},
		"not NaN":            {sprite, draw.PaletteOptions{Effects: math.NaN()}},
		"below 1, not 1":     {sprite, draw.PaletteOptions{Effects: 1}},
		"beside the key":     {sprite, draw.PaletteOptions{Colors: 1}},
		"none for the key":   {sprite, draw.PaletteOptions{Colors: 1, Fixed: color.Palette{color.Black}}},
		"no images":          {},
		"over the limit":     {art: []image.Image{image.Black}},
		"pixel has index 77": {art: []image.Image{row(color.Palette{color.Black}, 77)}},
	} {
		if p, err := draw.MakePalette(slices.Values(c.art), &c.o); p != nil || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("the error is %v, want one with %q", err, want)
		}
	}
}

func TestEffectsImproveTheTables(t *testing.T) {
	art := pictures.Painted(200, 150)
	measure := func(share float64) (own, fade, grey, alpha float64, end color.Color) {
		m := convert(t, art, makePalette(t, draw.PaletteOptions{Effects: share}, art), draw.ConvertOptions{})
		b, err := tables.NewBuilder(m.Palette)
		if err != nil {
			t.Fatal(err)
		}
		var losses [3]fidelity.Loss
		ramp, greys, half := b.Ramp(color.Black, 3), b.Gray(), b.Alpha(1, 2)
		entry := func(i uint8) color.NRGBA { return m.Palette[i].(color.NRGBA) }
		mean := func(a, b color.NRGBA) color.NRGBA {
			return color.NRGBA{R: a.R/2 + b.R/2, G: a.G/2 + b.G/2, B: a.B/2 + b.B/2}
		}
		for i, d := range m.Pix {
			s, y := m.Pix[i*7919%len(m.Pix)], color.GrayModel.Convert(entry(d)).(color.Gray).Y
			losses[0].Add(mean(entry(d), color.NRGBA{}), entry(ramp[1][d]))
			losses[1].Add(color.NRGBA{R: y, G: y, B: y}, entry(greys[d]))
			losses[2].Add(mean(entry(s), entry(d)), entry(half[s][d]))
		}
		return fidelity.Of(art, m).PSNR(), losses[0].PSNR(), losses[1].PSNR(), losses[2].PSNR(), entry(ramp[2][0])
	}
	own0, fade0, grey0, alpha0, _ := measure(0)
	own, fade, grey, alpha, end := measure(0.25)
	if own < own0-1.5 || fade < fade0+6 || grey < grey0+6 || alpha < alpha0+1 || end != (color.NRGBA{A: 0xff}) {
		t.Errorf("the art goes from %.1f to %.1f dB, fades %.1f to %.1f, greys %.1f to %.1f, alpha %.1f to %.1f, and a fade ends in %v",
			own0, own, fade0, fade, grey0, grey, alpha0, alpha, end)
	}
}

func TestAdaptiveInGIF(t *testing.T) {
	art := pictures.Grainy(500, 400)
	art.SetNRGBA(499, 399, color.NRGBA{}) // which a sample would miss
	var file bytes.Buffer
	if err := gif.Encode(&file, art, &gif.Options{NumColors: 64, Quantizer: draw.Adaptive, Drawer: draw.Ordered}); err != nil {
		t.Fatal(err)
	}
	m, err := gif.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	loss := fidelity.Of(art, m.(*image.Paletted))
	if !clear8(m.At(499, 399)) || loss.Colors != 500*400-1 || loss.PSNR() < 30 || len(m.(*image.Paletted).Palette) != 64 {
		t.Errorf("the corner is %v, %d pixels are shown, and the PSNR is %.1f", m.At(499, 399), loss.Colors, loss.PSNR())
	}
}

func TestAdaptiveAppends(t *testing.T) {
	art, given := pictures.Grainy(64, 64), color.Palette{color.White, color.Transparent}
	art.SetNRGBA(0, 0, color.NRGBA{})
	for _, room := range []int{0, 1, 30, 1000} {
		got := draw.Adaptive.Quantize(append(make(color.Palette, 0, 2+room), given...), art)
		if len(got) != min(2+room, 256) || !slices.Equal(got[:2], given) || slices.ContainsFunc(got[2:], clear8) {
			t.Errorf("with room for %d, got %v", room, got)
		}
	}
	if got := adaptive(image.White, 9); !slices.Equal(got, color.Palette{color.RGBA{255, 255, 255, 255}}) {
		t.Errorf("an endless image gives %v", got)
	}
}

func TestPaletteMemoryIsBounded(t *testing.T) {
	noise := image.NewRGBA(image.Rect(0, 0, 1024, 1024))
	d := roll(1)
	for i := range noise.Pix {
		noise.Pix[i] = uint8(d.Uint32()) | uint8(i%4/3*0xff)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	makePalette(t, draw.PaletteOptions{}, slices.Repeat([]image.Image{noise}, 16)...)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 8<<20 {
		t.Errorf("16 million pixels of noise allocated %d bytes", used)
	}
}

func FuzzMakePalette(f *testing.F) {
	for n := range 60 {
		f.Add(uint64(n), uint8(n), uint8(n*n*7), uint8(n%3*60))
	}
	f.Fuzz(func(t *testing.T, seed uint64, kind, size, effects uint8) {
		d := roll(seed)
		src, _ := d.image(int(kind%imageKinds), image.Pt(1+d.IntN(60), 1+d.IntN(30)))
		o := draw.PaletteOptions{Colors: max(int(size)+1, 2), Effects: float64(effects) / 256}
		key := d.IntN(o.Colors)
		o.Key, o.Fixed = blit8.KeyOf(uint8(key)), make(color.Palette, o.Colors)
		for range d.IntN(o.Colors) {
			o.Fixed[d.IntN(o.Colors)] = color.Gray{uint8(d.Uint32())}
		}
		p := makePalette(t, o, src)
		for i, c := range p {
			if clear8(c) != (i == key) || i != key && o.Fixed[i] != nil && c != o.Fixed[i] {
				t.Fatalf("entry %d is %v, with the key %d and %v fixed", i, c, key, o.Fixed[i])
			}
		}
		if again := makePalette(t, o, src); !slices.Equal(p, again) {
			t.Fatalf("a second run gives %v, not %v", again, p)
		}
		convert(t, src, p, draw.ConvertOptions{Key: o.Key})
	})
}

// A sample of the whole sheet would hold too little of the art.
func TestArtOnAnEmptySheet(t *testing.T) {
	for _, side := range []int{200, 500} {
		art, sheet := pictures.Grainy(side, side), image.NewNRGBA(image.Rect(0, 0, 2000, 1500))
		draw.Draw(sheet, art.Rect.Add(image.Pt(700, 300)), art, image.Point{}, draw.Src)
		psnr := func(from image.Image) float64 {
			return fidelity.Of(art, convert(t, art, adaptive(from, 256), draw.ConvertOptions{})).PSNR()
		}
		if alone, onSheet := psnr(art), psnr(sheet); onSheet < alone-0.1 {
			t.Errorf("%d pixels square has %.2f dB alone, and %.2f dB on a sheet", side, alone, onSheet)
		}
	}
}

func TestIndexedArtKeepsAColourThatTheKeyWouldHave(t *testing.T) {
	magenta, key := color.NRGBA{R: 0xff, B: 0xff, A: 0xff}, blit8.KeyOf(0)
	art := &image.Paletted{Pix: []uint8{0, 1, 2}, Stride: 3, Rect: image.Rect(0, 0, 3, 1), Palette: color.Palette{magenta, color.Black, color.White}}
	p := makePalette(t, draw.PaletteOptions{Key: key}, art)
	if got := convert(t, art, p, draw.ConvertOptions{Key: key}).At(0, 0); got != magenta {
		t.Errorf("opaque magenta became %v, in the palette %v", got, p)
	}

	everyMagenta := image.NewNRGBA(image.Rect(0, 0, 256, 1))
	for blue := range 256 {
		everyMagenta.SetNRGBA(blue, 0, color.NRGBA{R: 0xff, B: uint8(blue), A: 0xff})
	}
	if p := makePalette(t, draw.PaletteOptions{}, everyMagenta); len(p) != 256 || slices.ContainsFunc(p, clear8) {
		t.Errorf("art that leaves no colour for a key gives %v", p)
	}
}
