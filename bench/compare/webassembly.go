package main

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

const (
	inWasm   = runtime.GOARCH == "wasm"
	wasmFile = "bench/RESULTS-wasm.md"
)

// wasmHeadlines are all that is published for WebAssembly.
var wasmHeadlines = slices.Concat(headlines, []headline{
	{"Expand 16 colours to 32 bits", "expand/16colours-rgba/640x480"},
	{"Expand 256 colours to 32 bits, 3× larger", "scale/any-rgba/3x"},
	{"Remap 640×480", "draw/remap/640x480"},
	{"Default palette's alpha, 640×480", "draw/separable/640x480"},
	{"Any blend table, 640×480", "draw/general/640x480"},
	{"Large sprites, stretched to 150%", "stretch/150%/sprites"},
	{"One keyed `Draw`, 8×8", "call/Draw-key/8x8"},
	{"One keyed `Draw`, 4×4", "call/Draw-key/4x4"},
	{"One `Fill`, 4×4", "call/Fill-copy/4x4"},
	{"Build a blend table (ns a table)", "prepare/table/alpha"},
})

func (rep report) publishWasm(root string) error {
	page := generated + "# Benchmarks in WebAssembly\n\n" +
		"Speed-ups over a plain Go loop in the same module, in **bold** where blit8 loses.\n" +
		"[WebAssembly](../docs/wasm.md) has the command, and [Performance](../docs/performance.md) the method.\n"
	return os.WriteFile(filepath.Join(root, wasmFile), []byte(page+rep.summary(wasmHeadlines)), 0o666)
}
