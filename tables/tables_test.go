package tables_test

import (
	"image/color"
	"image/color/palette"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/blit8/blit8/kernels"
	"github.com/blit8/blit8/tables"
)

func builder(t testing.TB, p color.Palette, reserved ...uint8) *tables.Builder {
	t.Helper()
	b, err := tables.NewBuilder(p, reserved...)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// A model is the Builder's documentation, by brute force.
type model struct {
	p        color.Palette
	reserved []uint8
}

func (m model) rgb(i int) [3]int {
	if i >= len(m.p) {
		return [3]int{}
	}
	c := color.NRGBAModel.Convert(m.p[i]).(color.NRGBA)
	return [3]int{int(c.R), int(c.G), int(c.B)}
}

func (m model) usable(i int) bool {
	return i < len(m.p) && !slices.Contains(m.reserved, uint8(i)) && m.p[i].(color.NRGBA).A != 0
}

func (m model) nearest(want [3]int, operands ...int) uint8 {
	for _, i := range operands {
		if m.usable(i) && m.rgb(i) == want {
			return uint8(i)
		}
	}
	best, least := 0, math.MaxInt
	for i := range m.p {
		c := m.rgb(i)
		if d := (c[0]-want[0])*(c[0]-want[0]) + (c[1]-want[1])*(c[1]-want[1]) + (c[2]-want[2])*(c[2]-want[2]); m.usable(i) && d < least {
			best, least = i, d
		}
	}
	return uint8(best)
}

func each(a, b [3]int, f func(a, b int) int) [3]int {
	return [3]int{f(a[0], b[0]), f(a[1], b[1]), f(a[2], b[2])}
}

func mean(num, den int) func(s, d int) int {
	return func(s, d int) int { return int(math.Floor(float64(s*num+d*(den-num))/float64(den) + 0.5)) }
}

// FuzzBuilder uses palettes with duplicates, near duplicates and transparent entries.
func FuzzBuilder(f *testing.F) {
	for n := range 10 {
		f.Add(uint64(n), uint8(255-n*n*3), uint8(n*3), uint8(n*5))
	}
	f.Fuzz(func(t *testing.T, seed uint64, last, numerator, rest uint8) {
		r, num, den := rand.New(rand.NewPCG(seed, 1)), int(numerator), max(1, int(numerator)+int(rest))
		m, step := model{p: color.Palette{color.NRGBA{A: 255}}}, 1+r.IntN(60)
		channel := func() uint8 { return uint8(r.IntN(256) / step * step) }
		for range last {
			m.p = append(m.p, color.NRGBA{channel(), channel(), channel(), []uint8{0, 90, 255, 255, 255, 255}[r.IntN(6)]})
			if r.IntN(20) == 0 {
				m.reserved = append(m.reserved, uint8(1+r.IntN(255)))
			}
		}
		b := builder(t, m.p, m.reserved...)
		b.Tier = kernels.Available()[int(seed%5)%len(kernels.Available())]

		swap := b.Mix(func(s, d color.RGBA) color.RGBA { return color.RGBA{R: d.G, G: s.R, B: s.B} })
		blends := map[*[256][256]uint8]func(s, d int) int{
			b.Alpha(num, den): mean(num, den),
			b.Additive():      func(s, d int) int { return min(s+d, 255) },
			b.Shadow():        func(s, d int) int { return max(d-s, 0) },
		}
		gray, ramp := b.Gray(), b.Ramp(color.RGBA{200, 10, 0, 255}, 4)
		for d := range 256 {
			c := m.rgb(d)
			check := func(name string, got, want uint8) {
				if got != want {
					t.Fatalf("%s of %d is %d, want %d", name, d, got, want)
				}
			}
			for _, s := range []int{d, 0, r.IntN(256), r.IntN(256)} {
				for table, mix := range blends {
					check("a blend", table[s][d], m.nearest(each(m.rgb(s), c, mix), d, s))
				}
				check("Mix", swap[s][d], m.nearest([3]int{c[1], m.rgb(s)[0], m.rgb(s)[2]}, d, s))
			}
			y := (299*c[0] + 587*c[1] + 114*c[2] + 500) / 1000
			check("Gray", gray[d], m.nearest([3]int{y, y, y}, d))
			for level := range ramp {
				check("Ramp", ramp[level][d], m.nearest(each([3]int{200, 10, 0}, c, mean(level, 3)), d))
			}
		}
	})
}

func TestPalettes(t *testing.T) {
	p := tables.DefaultPalette()
	for i, entry := range p {
		c := entry.(color.RGBA)
		if v := int(c.R>>3)<<11 | int(c.G>>2)<<5 | int(c.B>>3); v != i|i<<8 {
			t.Errorf("entry %d is RGB565 %#x", i, v)
		}
	}
	for _, c := range []struct{ got, want color.Color }{
		{p[255], color.RGBA{255, 255, 255, 255}}, {p[tables.DefaultKey], color.RGBA{255, 28, 198, 255}},
		{tables.RGB332()[255], color.RGBA{255, 255, 255, 255}}, {tables.RGB332()[0b001_100_01], color.RGBA{36, 146, 85, 255}},
	} {
		if c.got != c.want {
			t.Errorf("got %v, want %v", c.got, c.want)
		}
	}
}

func TestTheDefaultPaletteMixesFields(t *testing.T) {
	b := builder(t, tables.DefaultPalette())
	alpha, additive, shadow := b.Alpha(5, 12), b.Additive(), b.Shadow()
	fields := func(i uint8) [3]int { return [3]int{int(i >> 5), int(i >> 3 & 3), int(i & 7)} }
	for i := range 1 << 16 {
		s, d := fields(uint8(i>>8)), fields(uint8(i))
		sum := each(each(s, d, func(s, d int) int { return s + d }), [3]int{7, 3, 7}, func(a, b int) int { return min(a, b) })
		if fields(alpha[i>>8][i&255]) != each(s, d, mean(5, 12)) || fields(additive[i>>8][i&255]) != sum ||
			fields(shadow[i>>8][i&255]) != each(s, d, func(s, d int) int { return max(d-s, 0) }) {
			t.Fatalf("entry %#x is wrong", i)
		}
	}
	for _, row := range builder(t, tables.DefaultPalette(), tables.DefaultKey).Additive() {
		if slices.Contains(row[:], tables.DefaultKey) {
			t.Fatal("a reserved index was chosen")
		}
	}
}

func TestAlphaTakesAnyDenominator(t *testing.T) {
	b := builder(t, palette.Plan9)
	if *b.Alpha(math.MaxInt/4, math.MaxInt/4*2) != *b.Alpha(1, 2) {
		t.Error("a huge half differs from 1/2")
	}
}

func TestFromKeepsWhatIsTransparent(t *testing.T) {
	red, blue := color.RGBA{255, 0, 0, 255}, color.RGBA{0, 0, 255, 255}
	other := color.Palette{color.RGBA{250, 0, 0, 255}, color.NRGBA{B: 255}, blue}
	for _, b := range []*tables.Builder{builder(t, color.Palette{color.NRGBA{R: 255}, blue, red}), builder(t, color.Palette{red, blue, red}, 0)} {
		if remap, err := b.From(other); err != nil || [3]uint8(remap[:]) != [3]uint8{2, 0, 1} {
			t.Errorf("the remap is %v, with error %v", remap, err)
		}
	}
	if _, err := builder(t, color.Palette{red}).From(other); err == nil {
		t.Error("a transparent entry became opaque")
	}
}

func TestEffectsAndTranspose(t *testing.T) {
	b := builder(t, palette.Plan9)
	e, third, shadow := b.Effects(12), b.Alpha(1, 3), b.Shadow()
	swapped, additive := tables.Transpose(shadow), b.Additive()
	for i := range 1 << 16 {
		s, d := uint8(i>>8), uint8(i)
		got := [...]uint8{e.Alpha[0].At(s, d), e.Alpha[4].At(s, d), e.Alpha[12].At(s, d), e.Additive.At(s, d), e.Shadow.At(s, d), swapped[d][s]}
		if got != [...]uint8{d, third[s][d], s, additive[s][d], shadow[s][d], shadow[s][d]} {
			t.Fatalf("entry %#x is wrong", i)
		}
	}
	if len(e.Alpha) != 13 || *e.Gray != *b.Gray() {
		t.Error("the set is incomplete")
	}
}

func TestBadInput(t *testing.T) {
	for want, p := range map[string]color.Palette{
		"has 0 colours": nil, "has 257 colours": make(color.Palette, 257), "entry 1 is nil": {color.Black, nil},
		"reserved or transparent": {color.Black, color.Transparent},
	} {
		if _, err := tables.NewBuilder(p, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want one with %q", err, want)
		}
	}
	b := builder(t, palette.Plan9)
	for want, call := range map[string]func(){
		"weight 3/2": func() { b.Alpha(3, 2) }, "weight -1/2": func() { b.Alpha(-1, 2) }, "weight 0/0": func() { b.Alpha(0, 0) },
		"not 0": func() { b.Effects(0) }, "not 1": func() { b.Ramp(color.Black, 1) },
		"not made by NewBuilder": func() { new(tables.Builder).Gray() },
	} {
		func() {
			defer func() {
				if message, _ := recover().(string); !strings.Contains(message, want) {
					t.Errorf("the panic is %q, want one with %q", message, want)
				}
			}()
			call()
		}()
	}
}
