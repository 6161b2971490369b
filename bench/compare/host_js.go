package main

import "syscall/js"

// host names what runs the program, on which the speed of WebAssembly depends.
func host() string {
	version := js.Global().Get("process").Get("version")
	if version.IsUndefined() {
		return ""
	}
	return ", Node.js " + version.String()
}
