// Command asm generates blit8's amd64 kernels, their Go declarations and the
// table that chooses among them. Run it with go generate at the root.
//
// It imports nothing that it generates, so it also works when its earlier
// output is missing or broken. docs/adding-a-kernel.md is the guided tour.
package main

import (
	"flag"
	"log"
	"os"
	"path/filepath"

	"github.com/mmcloughlin/avo/printer"
)

func main() {
	log.SetFlags(0)
	dir := flag.String("dir", "..", "`folder` of the root package")
	flag.Parse()

	files, err := generate()
	if err != nil {
		log.Fatal(err)
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(*dir, name), text, 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

var printerConfig = printer.Config{Name: "blit8/asm", Pkg: "blit8"}

// generate returns the text of each generated file, by name.
func generate() (map[string][]byte, error) {
	p := newProgram()
	specs := catalog()
	for _, s := range specs {
		s.emit(p)
	}
	emitDispatch(p, specs)
	emitSearches(p)
	emitResamplers(p)

	file, err := p.compile()
	if err != nil {
		return nil, err
	}
	assembly, err := printer.NewGoAsm(printerConfig).Print(file)
	if err != nil {
		return nil, err
	}
	stubs, err := printer.NewStubs(printerConfig).Print(file)
	if err != nil {
		return nil, err
	}
	table, err := kernelTable(specs)
	if err != nil {
		return nil, err
	}
	return map[string][]byte{
		"kernels_amd64.s":        assembly,
		"kernels_amd64.go":       stubs,
		"kernels_table_amd64.go": table,
	}, nil
}
