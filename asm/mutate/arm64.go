package main

import (
	"regexp"

	"github.com/blit8/blit8/kernels"
)

var arm64 = architecture{
	name:   "arm64",
	best:   kernels.NEON,
	exempt: regexp.MustCompile(`^(//|PRFM|RET)`),
	swaps: map[string][]string{
		"BEQ": {"BNE"}, "BNE": {"BEQ"}, "CBZ": {"CBNZ"}, "CBNZ": {"CBZ"}, "TBZ": {"TBNZ"}, "TBNZ": {"TBZ"},
		"BLT": {"BGE", "BLE"}, "BGE": {"BLT", "BGT"}, "BLO": {"BHS", "BLS"}, "BHS": {"BLO", "BHI"},
		"VBIT": {"VBIF"}, "VBIF": {"VBIT"}, "VZIP1": {"VZIP2"}, "VZIP2": {"VZIP1"}, "VTBX": {"VTBL"},
	},
	// Other instructions do not assemble with every neighbouring number.
	immediate: regexp.MustCompile(`^\t(?:ADD|SUB|AND|CMP|MOVD|LSL|LSR|VMOVI) \$\(?(-?\d+)\)?,`),
	address:   regexp.MustCompile(`^\t(?:F?MOV|STP)[^)]*?(?:\), )?([-+]?\d*)\(R\d+\)(?:,|$)`),
	guard:     "\tMOVD ·mutant(SB), R0\n\tCMP $%[1]d, R0\n\tBNE other%[1]d\n%[2]s\n\tUNDEF\nother%[1]d:\n",
}
