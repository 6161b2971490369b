package fuzz

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
	"github.com/blit8/blit8/tables"
)

// tiers starts with Generic, so a failure that every tier shares is reported there.
var tiers = append(kernels.Available(), kernels.Auto)

var formats = []blit8.Format{blit8.RGB565LE, blit8.RGB565BE, blit8.RGBA, blit8.NRGBA, blit8.BGRA}

// dice makes the inputs of a test from a seed.
type dice struct{ *rand.Rand }

func roll(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 8))} }

func (d dice) flip() bool { return d.IntN(2) == 0 }

func (d dice) byte() uint8 { return uint8(d.Uint32()) }

func (d dice) bytes(n int) []byte {
	b := make([]byte, n+8)
	for i := 0; i < n; i += 8 {
		v := d.Uint64()
		*(*[8]byte)(b[i:]) = [8]byte{byte(v), byte(v >> 8), byte(v >> 16), byte(v >> 24), byte(v >> 32), byte(v >> 40), byte(v >> 48), byte(v >> 56)}
	}
	return b[:n:n]
}

// sprite returns pixels in runs: of the key, of indices that a wrong
// comparison would take for it, and of anything. Runs may hide whole vectors.
func (d dice) sprite(n, key int) []byte {
	b, longest := d.bytes(n), 2+6*d.IntN(2)
	for i := 0; i < n; {
		kind := d.IntN(5)
		for end := min(n, i+1+d.IntN(1<<d.IntN(longest))); i < end; i++ {
			if kind < 2 {
				b[i] = byte(key)
			} else if kind == 2 {
				b[i] = byte(key) ^ byte(1<<(b[i]%9))
			}
		}
	}
	return b
}

// A table is a blend table, with its prepared form.
type table struct {
	name    string
	entries *[256][256]uint8
	blend   *blit8.Blend
	live    func(memory func([]byte) []byte) *blit8.Blend // for a live blend, makes it over other memory
}

func newTable(name string, entry func(s, d int) uint8) *table {
	entries := new([256][256]uint8)
	for i := range 1 << 16 {
		entries[i>>8][i&255] = entry(i>>8, i&255)
	}
	return &table{name: name, entries: entries, blend: blit8.NewBlend(entries)}
}

var layouts = [][3]int{{0x07, 0x18, 0xe0}, {0x03, 0x1c, 0xe0}, {0x07, 0x38, 0xc0}}

// tableKinds is how many kinds dice.table makes.
const tableKinds = 17

// table builds each structure that NewBlend looks for on purpose, since random
// entries would only ever reach the general kernel. None is idempotent.
func (d dice) table(kind int) *table {
	noise := d.bytes(1 << 16)
	switch kind {
	case 0:
		return newTable("general", func(s, d int) uint8 { return noise[s<<8|d] })
	case 1:
		return newTable("source only", func(s, _ int) uint8 { return noise[s] })
	case 2:
		return newTable("destination only", func(_, d int) uint8 { return noise[d] })
	case 15, 16:
		colours := uint8(16 << (kind - 15))
		return newTable(fmt.Sprint(colours, " colours"), func(s, d int) uint8 { return noise[s<<8|d] % colours })
	}
	layout, form := layouts[kind%3], kind/3-1
	name := fmt.Sprintf("%s of fields %x", []string{"any function", "sum", "difference", "rotation"}[form], layout)
	return newTable(name, func(s, d int) (result uint8) {
		for f, mask := range layout {
			s, d := s&mask, d&mask
			result |= uint8(mask) & [...]uint8{
				noise[(s<<8|d)^f],
				noise[f<<10+s+d],
				noise[f<<10+256+d-s],
				// Towards the source, by a share that depends on the difference.
				uint8(d + (s-d)/(mask&-mask)*int(noise[f<<10+256+d-s]%4+1)/5*(mask&-mask)),
			}[form]
		}
		return result
	})
}

// liveTable returns a live blend over a slice of a length.
func (d dice) liveTable(srcBits, dstBits, length int) *table {
	entries := d.bytes(length)
	t := newTable(fmt.Sprintf("live, of %d and %d bits", srcBits, dstBits), func(s, d int) uint8 {
		return entries[s%(1<<srcBits)<<dstBits+d%(1<<dstBits)]
	})
	t.live = func(memory func([]byte) []byte) *blit8.Blend {
		return blit8.LiveBlend(memory(entries), srcBits, dstBits)
	}
	t.blend = t.live(bytes.Clone)
	return t
}

// blendTables holds nil, for no blend, and one table of each kind.
var blendTables = sync.OnceValue(func() []*table {
	all := []*table{nil}
	for kind := range tableKinds {
		all = append(all, roll(uint64(kind)).table(kind))
	}
	for _, live := range [][3]int{{4, 4, 256}, {5, 5, 1024}, {2, 8, 1024}, {6, 6, 4096}, {3, 2, 32}, {1, 3, 256}, {8, 7, 1 << 15}} {
		all = append(all, roll(0).liveTable(live[0], live[1], live[2]))
	}
	return all
})

// A rule's number is the sum of any of these, and one kind of blend.
const (
	keyed = 1 << iota
	flippedX
	flippedY
	remapped
	optionCombinations

	// The first kinds of blend, in the order of blendTables.
	anyTable       = 1 * optionCombinations
	tintTable      = 2 * optionCombinations
	shadeTable     = 3 * optionCombinations
	separableTable = 4 * optionCombinations
	slidingTable   = 7 * optionCombinations
)

// ruleCount returns how many combinations dice.rule tells apart.
func ruleCount() int { return optionCombinations * len(blendTables()) }

// rule returns combination n of key, flips, remap and kind of table.
func (d dice) rule(n int) rule {
	r := rule{key: -1, flipX: n&flippedX != 0, flipY: n&flippedY != 0, table: blendTables()[n/optionCombinations%len(blendTables())]}
	if n&keyed != 0 {
		r.key, r.lateKey = d.key(), d.IntN(3) == 0
	}
	if n&remapped != 0 {
		r.remap = (*[256]uint8)(d.bytes(256))
		for i := 0; r.lateKey && i < 60; i++ {
			r.remap[d.byte()] = uint8(r.key)
		}
		d.shrink(r, r.remap[:])
	}
	return r
}

// shrink often turns pixels into those of a small palette, which some kernels
// test for. It spares the key, and at times a few others.
func (d dice) shrink(r rule, images ...[]byte) {
	colours := [...]int{16, 16, 32, 64, 256, 256}[d.IntN(6)]
	for _, pix := range images {
		spared := d.IntN(2) * 37
		for i, index := range pix {
			if int(index) != r.key && (spared == 0 || i%spared != 5) {
				pix[i] = uint8(int(index) % colours)
			} else if int(index) != r.key {
				pix[i] = uint8(colours << (index % 2)) // only just too large
			}
		}
	}
}

func (d dice) key() int { return [...]int{0, 255, 128, d.IntN(256), d.IntN(256)}[d.IntN(5)] }

func keyOf(key int) blit8.Key {
	if key < 0 {
		return blit8.Key{}
	}
	return blit8.KeyOf(uint8(key))
}

func (r rule) options(tier kernels.Tier) *blit8.Options {
	o := &blit8.Options{Key: keyOf(r.key), FlipX: r.flipX, FlipY: r.flipY, Remap: r.remap, Tier: tier}
	if r.lateKey {
		o.Key = o.Key.AfterRemap()
	}
	if r.table != nil {
		o.Blend = r.table.blend
	}
	return o
}

func (r rule) String() string {
	blend := "none"
	if r.table != nil {
		blend = r.table.name
	}
	return fmt.Sprintf("key %d, late %t, flips %t %t, remap %t, blend %s", r.key, r.lateKey, r.flipX, r.flipY, r.remap != nil, blend)
}

// extent returns the bytes in an image that has no padding after its last row.
func extent(rowSize, height, stride int) int {
	if rowSize == 0 || height == 0 {
		return 0
	}
	return (height-1)*stride + rowSize
}

// image returns a sprite with its corner at min, and often with padded rows.
func (d dice) image(min image.Point, width, height, key int) *image.Paletted {
	stride := width + d.IntN(2)*d.IntN(70)
	return &image.Paletted{
		Pix: d.sprite(extent(width, height, stride), max(key, 0)), Stride: stride,
		Rect: image.Rectangle{min, min.Add(image.Pt(width, height))},
	}
}

// over returns m with other memory for its pixels.
func over(m *image.Paletted, pix []byte) *image.Paletted {
	return &image.Paletted{Pix: pix, Stride: m.Stride, Rect: m.Rect}
}

// corner returns a place for an image of up to 1000 pixels a side, at times
// at the very limits of int.
func (d dice) corner() image.Point {
	coordinate := func() int { return [...]int{0, 0, d.IntN(99) - 50, math.MinInt, math.MaxInt - 1000}[d.IntN(5)] }
	return image.Pt(coordinate(), coordinate())
}

// near returns a coordinate around [lo, hi), or now and then an extreme one.
func (d dice) near(lo, hi int) int {
	if d.IntN(12) == 0 {
		return [...]int{math.MinInt, math.MaxInt, math.MinInt / 2, math.MaxInt / 2, 0}[d.IntN(5)] ^ d.IntN(4)
	}
	size := hi - lo
	return lo + d.IntN(size+size/2+3) - size/4 - 1
}

// around returns a rectangle that usually meets r. It may be inverted.
func (d dice) around(r image.Rectangle) image.Rectangle {
	if d.IntN(3) == 0 {
		return r
	}
	a := image.Rectangle{
		image.Pt(d.near(r.Min.X, r.Max.X), d.near(r.Min.Y, r.Max.Y)),
		image.Pt(d.near(r.Min.X, r.Max.X), d.near(r.Min.Y, r.Max.Y)),
	}
	if d.IntN(10) > 0 {
		return a.Canon()
	}
	return a
}

// tint is a colour of a type that blit8 cannot know.
type tint struct{ color.Color }

func (d dice) color() color.Color {
	n := color.NRGBA{d.byte(), d.byte(), d.byte(), [...]uint8{255, 255, 0, d.byte()}[d.IntN(4)]}
	wide := func() uint16 { return uint16(d.Uint32()) }
	return [...]color.Color{
		n, color.RGBAModel.Convert(n), color.RGBAModel.Convert(n), tint{n},
		color.NRGBA64{wide(), wide(), wide(), wide()}, color.Gray16{wide()}, color.Alpha{n.G},
		color.YCbCr{n.R, n.G, n.B}, color.CMYK{n.R, n.G, n.B, n.A},
	}[d.IntN(9)]
}

// Some of the kinds that dice.palette makes.
const (
	defaultPalette = 0
	patchedPalette = 1 // the default one, with one colour changed
	fullPalette    = 2
	paletteOf16    = 9
	paletteOf32    = 11
	paletteOf64    = 13
	paletteKinds   = 15
)

func (d dice) palette(kind int) color.Palette {
	if kind %= paletteKinds; kind < 2 {
		p := tables.DefaultPalette()
		if kind == 1 {
			p[d.key()] = d.color()
		}
		return p
	}
	p := make(color.Palette, [...]int{256, 256, 0, 1, 255, 257, d.IntN(256), 16, 17, 32, 33, 64, 65}[kind-2])
	for i := range p {
		if kind == 2 || d.IntN(20) > 0 {
			p[i] = d.color()
		}
	}
	return p
}

// same fails the test at the first byte that differs.
func same(t *testing.T, got, want []byte, context ...any) {
	if bytes.Equal(got, want) {
		return
	}
	t.Helper()
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("byte %d of %d is %d, want %d: %s", i, len(want), got[i], want[i], fmt.Sprintln(context...))
		}
	}
}

// agree runs draw on a copy of before for every tier, and compares with want.
func agree(t *testing.T, before, want []byte, draw func(pix []byte, tier kernels.Tier), context ...any) {
	t.Helper()
	for _, tier := range tiers {
		got := bytes.Clone(before)
		draw(got, tier)
		same(t, got, want, append(context, tier)...)
	}
}

// panicOf returns what f panics with, or "" if it returns.
func panicOf(f func()) (message string) {
	defer func() {
		if r := recover(); r != nil {
			message = fmt.Sprint(r)
		}
	}()
	f()
	return ""
}
