package main

import (
	"os"
	"strings"
	"testing"
)

func TestShortestLoop(t *testing.T) {
	const listing = `
00000000000a0000 <f>:
   a0000:      	ldr	x0, [sp, #0x8]
   a0004:      	mov	x1, x0
   a0008:      	cbz	x1, 0xa0010 <f+0x10>
   a000c:      	add	x1, x1, #0x20
   a0010:      	tbnz	x1, #0x3f, 0xa0008 <f+0x8>
   a0014:      	b.ne	0xa0004 <f+0x4>
`
	if got, err := shortestLoop(listing); err != nil || got != "cbz\tx1, .\nadd\tx1, x1, #0x20\ntbnz\tx1, #0x3f, ." {
		t.Errorf("the loop is %q, and the error %v", got, err)
	}
	if _, err := shortestLoop("   a0000:      	ret\n"); err == nil {
		t.Error("found a loop where there is none")
	}
}

func TestEveryKernelExists(t *testing.T) {
	source, err := os.ReadFile("../../kernels_arm64.s")
	if err != nil {
		t.Fatal(err)
	}
	for _, l := range table {
		if l.kernel != "" && !strings.Contains(string(source), "TEXT ·"+l.kernel+"Asm(") {
			t.Errorf("there is no kernel %s", l.kernel)
		}
	}
}
