package main

import (
	"slices"
	"strings"
	"testing"
)

func TestChanges(t *testing.T) {
	for line, want := range map[string][]string{
		"\tJL vector3":              {"\t// dropped", "\tJGE vector3", "\tJLE vector3"},
		"\tADDQ $0x20, DI":          {"\t// dropped", "\tADDQ $33, DI"},
		"\tMOVOU -16(DX)(DI*1), X0": {"\t// dropped", "\tMOVOU -15(DX)(DI*1), X0", "\tMOVOU -17(DX)(DI*1), X0"},
		"\tPREFETCHT0 64(DX)":       nil,
		"row1:":                     nil,
	} {
		if got := changes(line); !slices.Equal(got, want) {
			t.Errorf("%q becomes %q", line, got)
		}
	}
}

func TestWeaveKeepsTheOriginal(t *testing.T) {
	const body = "row1:\n\tDECQ AX\n\tJNZ row1\n\tRET\n"
	functions := parse("// header\nTEXT ·f(SB), $0\n" + body)
	got := weave(functions, []mutant{{functions[1], 2, "\t// dropped"}})
	if !strings.Contains(got, "$1\n\tJNE other0\nrow1_0:\n\t// dropped\n\tJNZ row1_0\n") || !strings.Contains(got, "other0:\n"+body) {
		t.Errorf("the result is:\n%s", got)
	}
}
