package main

import (
	"regexp"

	"github.com/blit8/blit8/kernels"
)

// An architecture says how to change, and how to test, one assembly file.
type architecture struct {
	name string       // as GOARCH
	best kernels.Tier // must run, or its mutants would all survive
	env  []string     // what else the go command needs to build for it

	exempt *regexp.Regexp      // matches the first word of lines to leave alone
	swaps  map[string][]string // the instructions to put in place of some others
	// The first group of these is a number to change: its lowest bit, or up and down by one.
	immediate, address *regexp.Regexp
	// ownChanges, if not nil, gives the mutations of a line in place of those four.
	ownChanges func(line string) []string
	// guard is a format that runs the body %[2]s, and never what follows, if the variable mutant is %[1]d.
	guard string
}

var architectures = []architecture{amd64, arm64, wasm}
