//go:build peers

package main

import (
	"slices"
	"testing"

	"github.com/blit8/blit8/internal/fidelity"
	"github.com/blit8/blit8/internal/pictures"
)

func TestNoWorseThanLibimagequant(t *testing.T) {
	for _, p := range slices.Concat(pictures.All(128, 128), pictures.All(400, 300)) {
		for _, colors := range []int{32, 256} {
			peer, err := libimagequant(p.Image, colors)
			if err != nil {
				t.Fatal(err)
			}
			ours, theirs := fidelity.Of(p.Image, adaptive(p.Image, colors)).PSNR(), fidelity.Of(p.Image, peer).PSNR()
			t.Logf("%s in %d colours: %.2f dB, and %.2f from libimagequant", label(p), colors, ours, theirs)
			// A peer that is far behind has been called wrongly.
			if ours < theirs || theirs < min(ours-3, 45) {
				t.Fail()
			}
		}
	}
}
