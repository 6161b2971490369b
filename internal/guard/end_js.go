package guard

// memoryGrew tells wasm_exec.js that its view of memory is stale.
//
//go:wasmimport gojs runtime.resetMemoryDataView
func memoryGrew()
