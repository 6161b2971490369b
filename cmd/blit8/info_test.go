package main

import (
	"bytes"
	"strings"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
)

// An operation that drew nothing would agree on every tier.
func TestEveryCheckedOperationDraws(t *testing.T) {
	for name, operation := range operations() {
		dst := scrambled(600, 6)
		operation(dst, scrambled(23, 3), &blit8.Options{}, 1)
		if bytes.Equal(dst.Pix, scrambled(600, 6).Pix) {
			t.Errorf("%s changes no pixel", name)
		}
	}
}

func TestTimesHaveARatioForEachTier(t *testing.T) {
	var out strings.Builder
	ran := map[kernels.Tier]bool{}
	all := append(workloads(), workload{"Spy", func(tier kernels.Tier) { ran[tier] = true }})
	must(t, printTimes(&out, all, 0))
	if tiers := len(kernels.Available()); len(ran) != tiers || strings.Count(out.String(), "x)") != len(all)*(tiers-1) {
		t.Errorf("it ran %v, and printed:%s", ran, &out)
	}
}
