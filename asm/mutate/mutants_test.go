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
		if got := amd64.changes(line); !slices.Equal(got, want) {
			t.Errorf("%q becomes %q", line, got)
		}
	}
}

func TestChangesOnArm64(t *testing.T) {
	for line, want := range map[string][]string{
		"\tTBNZ $63, R7, vector3":       {"\t// dropped", "\tTBZ $63, R7, vector3"},
		"\tADD $(64), R1, R2":           {"\t// dropped", "\tADD $(65), R1, R2"},
		"\tFMOVD -8(R1), F0":            {"\t// dropped", "\tFMOVD -7(R1), F0", "\tFMOVD -9(R1), F0"},
		"\tVLD1 (R3), [V0.B16, V1.B16]": {"\t// dropped"},
		"\tRET":                         nil,
	} {
		if got := arm64.changes(line); !slices.Equal(got, want) {
			t.Errorf("%q becomes %q", line, got)
		}
	}
}

func TestChangesOnWasm(t *testing.T) {
	for line, want := range map[string][]string{
		"\tGet R1; I64Const $16; I64Add; Set R1": {"\tGet R1; I64Const $17; I64Add; Set R1", "\tGet R1; I64Const $16; I64Sub; Set R1", "\tGet R1; I64Const $16; I64Add; Drop"},
		"\t  Get V0; V128Store $0, $16":          {"\t  Get V0; Drop; Drop", "\t  Get V0; V128Store $0, $17"},
		"\tV128Const $0x80, $0x80; BrIf $0":      {"\tV128Const $0x80, $0x81; BrIf $0", "\tV128Const $0x80, $0x80; Drop"},
		"\tLoop // row":                          nil,
	} {
		if got := wasm.changes(line); !slices.Equal(got, want) {
			t.Errorf("%q becomes %q", line, got)
		}
	}
}

func TestWeaveKeepsTheOriginal(t *testing.T) {
	const body = "row1:\n\tDECQ AX\n\tJNZ row1\n\tRET\n"
	functions := parse("// header\nTEXT ·f(SB), $0\n" + body)
	got := amd64.weave(functions, []mutant{{functions[1], 2, "\t// dropped"}})
	if !strings.Contains(got, "$1\n\tJNE other1\nrow1_1:\n\t// dropped\n\tJNZ row1_1\n") || !strings.Contains(got, "other1:\n"+body) {
		t.Errorf("the result is:\n%s", got)
	}
}
