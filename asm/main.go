// Command asm generates blit8's kernels for each architecture, with their Go
// declarations and the table that chooses among them. Run it with go generate
// at the root.
//
// It imports nothing that it generates, so it also works when its earlier
// output is missing or broken. docs/adding-a-kernel.md is the guided tour.
package main

import (
	"flag"
	"log"
	"os"
	"path/filepath"

	"github.com/blit8/blit8/asm/arm64"
	"github.com/blit8/blit8/asm/kernel"
	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/asm/wasm"
	"github.com/blit8/blit8/asm/x86"
)

// An architecture is a back end, and the files that it fills.
type architecture struct {
	name       string // as GOARCH
	constraint string // for its files to be built
	newProgram func(constraint string) machine.Program
	catalog    kernel.Catalog
}

var architectures = []architecture{
	{"amd64", "amd64 && gc && !purego", x86.NewProgram, x86.Catalog},
	{"wasm", "wasm && gc && !purego && go1.27", wasm.NewProgram, wasm.Catalog},
	{"arm64", "arm64 && gc && !purego", arm64.NewProgram, arm64.Catalog},
}

func main() {
	log.SetFlags(0)
	dir := flag.String("dir", "..", "`folder` of the root package")
	only := flag.String("arch", "", "generate only for this `GOARCH`")
	flag.Parse()

	for _, a := range architectures {
		if *only != "" && *only != a.name {
			continue
		}
		files, err := a.generate()
		if err != nil {
			log.Fatalf("%s: %v", a.name, err)
		}
		for name, text := range files {
			if err := os.WriteFile(filepath.Join(*dir, name), text, 0o666); err != nil {
				log.Fatal(err)
			}
		}
	}
}

// generate returns the text of each generated file, by name.
func (a architecture) generate() (map[string][]byte, error) {
	p := a.newProgram(a.constraint)
	for _, s := range a.specs() {
		s.Emit(p, function(s.Name()))
	}
	assembly, err := p.Assembly()
	if err != nil {
		return nil, err
	}
	declarations, err := a.declarations()
	if err != nil {
		return nil, err
	}
	table, err := a.table()
	if err != nil {
		return nil, err
	}
	return map[string][]byte{
		"kernels_" + a.name + ".s":        assembly,
		"kernels_" + a.name + ".go":       declarations,
		"kernels_table_" + a.name + ".go": table,
	}, nil
}

func (a architecture) specs() (specs []kernel.Spec) {
	for _, t := range a.catalog {
		specs = append(specs, t.Specs()...)
	}
	return specs
}
