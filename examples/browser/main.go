//go:build !js

// Command browser shows the demo scene on a canvas. It compiles draw_js.go to
// WebAssembly, and serves that with its page to this machine alone.
//
//	go run ./examples/browser
//
// Go 1.27 or later adds the SIMD128 tier:
//
//	GOTOOLCHAIN=go1.27.3 go run ./examples/browser
package main

import (
	"bytes"
	_ "embed"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const importPath = "github.com/blit8/blit8/examples/browser"

//go:embed index.html
var page []byte

func main() {
	log.SetFlags(0)
	log.SetPrefix("browser: ")
	port := flag.Int("port", 0, "the `port` to listen on (default any that is free)")
	flag.Parse()
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", *port))
	if err != nil {
		log.Fatal(err)
	}
	s, err := build()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Open http://%v/ in a browser. Ctrl-C stops the server.\n", listener.Addr())
	log.Fatal(http.Serve(listener, s))
}

// A site holds files by name.
type site map[string][]byte

// build compiles the program, and takes the script that starts it from the same toolchain.
func build() (site, error) {
	dir, err := os.MkdirTemp("", "blit8-browser")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	program := filepath.Join(dir, "demo.wasm")
	if _, err := goForWasm("build", "-o", program, importPath); err != nil {
		return nil, err
	}
	root, err := goForWasm("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	s := site{"index.html": page}
	for _, path := range []string{program, filepath.Join(root, "lib", "wasm", "wasm_exec.js")} {
		if s[filepath.Base(path)], err = os.ReadFile(path); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// goForWasm runs the go command, and returns what it prints.
func goForWasm(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}

func (s site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" {
		name = "index.html"
	}
	file, ok := s[name]
	if !ok {
		http.NotFound(w, r)
		return
	}
	// Browsers give a precise clock only to a page that is isolated from other sites.
	w.Header().Set("Cross-Origin-Opener-Policy", "same-origin")
	w.Header().Set("Cross-Origin-Embedder-Policy", "require-corp")
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(file))
}
