package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/color/palette"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
	"github.com/blit8/blit8/tables"
)

var infoCommand = command{
	name:    "info",
	summary: "list the tiers that this CPU can run, and check each against pure Go",
	help: `
Prints the build and the tiers, runs every operation on each tier at many sizes,
and compares the pixels with those of the pure-Go kernels. Paste the output into
a bug report. The exit status is 1 if any tier differs.

Examples:
  blit8 info
  blit8 info -time
`,
	setUp: func(flags *flag.FlagSet) action {
		timed := flags.Bool("time", false, "also time each tier against pure Go, which takes two seconds")
		return func(_ []string, out io.Writer, _ func(error)) error {
			if err := info(out, operations()); err != nil || !*timed {
				return err
			}
			return printTimes(out, workloads(), timingBudget)
		}
	},
}

// An operation draws from src to dst with some options. n varies from trial to trial.
type operation func(dst, src *image.Paletted, o *blit8.Options, n int)

func operations() map[string]operation {
	p := palette.Plan9
	matcher, rows := blit8.NewMatcher(p), make([][256]uint8, 256)
	for i := range 1 << 16 {
		rows[i>>8][i&255] = uint8(i * i >> 7)
	}
	var expanders []*blit8.Expander
	for format := range blit8.BGRA + 1 {
		expanders = append(expanders, expandersTo(format)...)
	}
	lattice, _ := tables.NewBuilder(tables.DefaultPalette()) // which cannot fail
	levels := []*blit8.Levels{lattice.Effects(16).Soft, blit8.NewLevels(3, func(int) *[256][256]uint8 { return (*[256][256]uint8)(rows) })}
	alphaOf := func(m *image.Paletted) *image.Alpha {
		alpha := image.NewAlpha(m.Rect)
		for i, index := range m.Pix {
			alpha.Pix[len(m.Pix)-1-i] = index
		}
		return alpha
	}
	return map[string]operation{
		"Draw": func(dst, src *image.Paletted, o *blit8.Options, _ int) {
			blit8.Draw(dst, image.Pt(1, 1), src, src.Rect, o)
		},
		"DrawPacked": func(dst, src *image.Paletted, o *blit8.Options, n int) {
			blit8.DrawPacked(dst, image.Pt(-n%3, 1), blit8.Pack(src, 0), src.Rect, o)
		},
		"Fill": func(dst, src *image.Paletted, o *blit8.Options, _ int) { blit8.Fill(dst, src.Rect, 9, o) },
		"DrawSoft": func(dst, src *image.Paletted, o *blit8.Options, n int) {
			blit8.DrawSoft(dst, image.Pt(1, 1), src, src.Rect, alphaOf(src), levels[n%3%2], o)
		},
		"FillSoft": func(dst, src *image.Paletted, o *blit8.Options, n int) {
			blit8.FillSoft(dst, src.Rect, 9, alphaOf(src), image.Point{}, levels[n%3%2], o)
		},
		"AppendChanges": func(dst, src *image.Paletted, o *blit8.Options, _ int) {
			blit8.FillMany(dst, blit8.AppendChanges(make([]image.Rectangle, 0, 4), image.NewPaletted(src.Rect, nil), src, o.Tier), 9, nil)
		},
		"Stretch": func(dst, src *image.Paletted, o *blit8.Options, n int) {
			blit8.Stretch(dst, image.Rect(0, 0, 1+n%300, 5), src, src.Rect, o)
		},
		"SampleSpan": func(dst, src *image.Paletted, o *blit8.Options, n int) {
			texture := blit8.View(src, image.Rect(0, 0, 1<<(n%7)+n%2, 4))
			blit8.SampleSpan(dst.Pix[:1+n%300], &texture, int32(n)<<12, 0, 50000, -30000, o)
		},
		"Transform": func(dst, src *image.Paletted, o *blit8.Options, n int) {
			blit8.Transform(dst, [6]float64{1.1, -0.6, 3, float64(n%9) / 100, 0.9, 0}, src, src.Rect, o)
		},
		"Expand": func(dst, src *image.Paletted, o *blit8.Options, n int) {
			expanders[n/3%len(expanders)].Expand(dst.Pix, dst.Stride, src, &blit8.ExpandOptions{Key: o.Key, Scale: n % 4 % 3, Tier: o.Tier})
		},
		"Lookup": func(dst, src *image.Paletted, o *blit8.Options, _ int) {
			blit8.Lookup(dst.Pix, src.Pix, dst.Pix, rows, o.Tier)
		},
		"Match64": func(dst, src *image.Paletted, o *blit8.Options, _ int) {
			var colors []color.RGBA64
			for _, v := range src.Pix[:min(len(src.Pix), 40)] {
				colors = append(colors, color.RGBA64{uint16(v) * 251, uint16(v) * 7919, uint16(v) * 4099, 0xffff})
			}
			matcher.Match64(dst.Pix[:len(colors)], colors, o.Tier)
		},
		"Match": func(dst, src *image.Paletted, o *blit8.Options, _ int) {
			matcher.Match(dst.Pix[:min(len(src.Pix)/4, 40)], src.Pix, o.Tier)
		},
		"DrawTiles": drawTiles,
		"DrawMany":  drawMany,
		"FillMany":  fillMany,
	}
}

// blends returns no table, and one for each kind of kernel.
func blends() []*blit8.Blend {
	lattice, _ := tables.NewBuilder(tables.DefaultPalette()) // which cannot fail
	all := []*blit8.Blend{nil, blit8.NewBlend(lattice.Alpha(1, 3))}
	for _, entry := range []func(s, d uint8) uint8{
		func(s, _ uint8) uint8 { return s * 7 },
		func(_, d uint8) uint8 { return d * 7 },
		func(s, d uint8) uint8 { return s*3 + d },
		func(s, d uint8) uint8 { return s&d ^ 0x55 }, // separable
	} {
		var t [256][256]uint8
		for i := range 1 << 16 {
			t[i>>8][i&255] = entry(uint8(i>>8), uint8(i))
		}
		all = append(all, blit8.NewBlend(&t))
	}
	return append(all, smallBlends()...)
}

// check returns the first trial in which a tier differs from pure Go.
func check(tier kernels.Tier, operations map[string]operation, blends []*blit8.Blend) error {
	random, names := rand.NewChaCha8([32]byte{}), slices.Sorted(maps.Keys(operations))
	var remap [256]uint8
	random.Read(remap[:])
	keys := [...]blit8.Key{{}, blit8.KeyOf(0), blit8.KeyOf(remap[0]).AfterRemap()}
	for _, width := range []int{1, 3, 7, 8, 13, 16, 23, 32, 47, 64, 131, 600} {
		src, before := image.NewPaletted(image.Rect(0, 0, width, 3), nil), image.NewPaletted(image.Rect(0, 0, 8*width+300, 6), nil)
		for n := range 12 * len(blends) {
			for _, pixels := range [][]uint8{src.Pix, before.Pix} {
				random.Read(pixels)
				for i := 0; n%5 == 0 && i < len(pixels); i++ {
					pixels[i] %= 16 // which takes the shortcuts for small palettes
				}
			}
			clear(src.Pix[n%width:][:width/2])
			o := blit8.Options{Key: keys[n%3], FlipX: n/3%2 != 0, Blend: blends[n/12]}
			if n/6%2 != 0 {
				o.Remap = &remap
			}
			for _, name := range names {
				on := func(tier kernels.Tier) []uint8 {
					dst := *before
					dst.Pix, o.Tier = bytes.Clone(before.Pix), tier
					operations[name](&dst, src, &o, n)
					return dst.Pix
				}
				if !bytes.Equal(on(tier), on(kernels.Generic)) {
					return fmt.Errorf("%s differs at width %d, in trial %d", name, width, n)
				}
			}
		}
	}
	return nil
}

// tiersOf returns the tiers that an architecture has, whether or not they can run.
func tiersOf(architecture string) []kernels.Tier {
	return append([]kernels.Tier{kernels.Generic}, map[string][]kernels.Tier{
		"amd64": {kernels.SSE2, kernels.SSSE3, kernels.AVX2, kernels.AVX512},
		"arm64": {kernels.NEON},
		"wasm":  {kernels.SIMD128},
	}[architecture]...)
}

func info(out io.Writer, operations map[string]operation) (err error) {
	version := "(unknown version)"
	if build, ok := debug.ReadBuildInfo(); ok {
		version = build.Main.Version
	}
	fmt.Fprintf(out, "blit8 %s, %s, %s/%s, GODEBUG=%q\n", version, runtime.Version(), runtime.GOOS, runtime.GOARCH, os.Getenv("GODEBUG"))
	everyKind := blends()
	for _, tier := range tiersOf(runtime.GOARCH) {
		fmt.Fprintf(out, "  %-8v ", tier) // before the check, so that a crash shows its tier
		if tier == kernels.Generic {
			fmt.Fprintln(out, "the reference")
		} else if !slices.Contains(kernels.Available(), tier) {
			needs := append([]string{"a build with assembly"}, tier.Requires()...)
			if tier == kernels.SIMD128 {
				needs = append(needs, "Go 1.27 or later")
			}
			fmt.Fprintln(out, "cannot run; needs", strings.Join(needs, ", "))
		} else if difference := check(tier, operations, everyKind); difference != nil {
			fmt.Fprintln(out, "FAILED:", difference)
			err = errors.New("a tier gives wrong pixels on this machine; please report it with the output above")
		} else {
			fmt.Fprintln(out, "ok")
		}
	}
	fmt.Fprintln(out, "Best tier:", kernels.Best())
	return err
}
