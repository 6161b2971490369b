package main

import (
	"strings"
	"testing"

	"github.com/blit8/blit8/asm/kernel"
	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/kernels"
)

func TestAKernelThatIsNeverPickedFails(t *testing.T) {
	copies := func(shape kernel.Shape) []kernel.Spec {
		return kernel.Row(kernel.Only(op.Copy), kernel.Drawing{}.Step, kernel.Any, shape)
	}
	a := architecture{constraint: "amd64", catalog: kernel.Catalog{
		{Tier: kernels.SSE2, Rows: [][]kernel.Spec{copies(kernel.Halves(16)), copies(kernel.Exact(8))}},
	}}
	if _, err := a.table(); err == nil || !strings.Contains(err.Error(), "sse2CopyExact8") {
		t.Errorf("the error is %v", err)
	}
}
