package main

import (
	"fmt"
	"slices"

	"github.com/blit8/blit8/kernels"
)

// A target is the speed-up over the fastest peer that blit8 aims for.
type target struct {
	title, name  string
	avx512, avx2 float64
}

var targets = []target{
	{"Expand default palette to RGB565", "expand/default-565/640x480", 2.5, 2},
	{"Expand any palette to RGB565", "expand/any-565/640x480", 10, 1.4},
	{"Expand any palette to 32 bits", "expand/any-rgba/640x480", 4.5, 1.4},
	{"Keyed copy, sprites", "draw/key/sprites", 6, 4},
	{"Keyed copy, 16×16", "draw/key/16x16", 7, 5},
	{"Keyed remap, sprites", "draw/key+remap/sprites", 12, 2.5},
	{"Remap, 640×480", "draw/remap/640x480", 15, 2},
	{"Separable blend, sprites", "draw/key+separable/sprites", 9, 4},
	{"Separable blend, 640×480", "draw/key+separable/640x480", 14, 5},
	{"Any blend table, sprites", "draw/key+general/sprites", 2, 1.5},
	{"Any blend table, 640×480", "draw/key+general/640x480", 2, 1.8},
}

// eachTarget calls use for the targets whose cases were timed.
func eachTarget(results []result, use func(target, result)) {
	for _, t := range targets {
		if i := slices.IndexFunc(results, func(r result) bool { return r.name == t.name }); i >= 0 {
			use(t, results[i])
		}
	}
}

func targetReport(results []result) (text string) {
	eachTarget(results, func(t target, r result) {
		verdict := func(tier kernels.Tier, goal float64) string {
			switch {
			case tier > kernels.Best():
				return "not on this CPU"
			case r.speedUp(tier) < goal:
				return fmt.Sprintf("%.2f× (**short** of %g×)", r.speedUp(tier), goal)
			}
			return fmt.Sprintf("%.2f× (target %g×)", r.speedUp(tier), goal)
		}
		if text == "" {
			text = heading("targets", "operation", "fastest peer", "avx512", "avx2")
		}
		text += line(t.title, r.peer.name, verdict(kernels.AVX512, t.avx512), verdict(kernels.AVX2, t.avx2))
	})
	return text
}
