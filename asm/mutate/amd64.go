package main

import (
	"regexp"

	"github.com/blit8/blit8/kernels"
)

var amd64 = architecture{
	name: "amd64",
	best: kernels.AVX512,
	// Hints cannot change a result, and without a RET a mutant would run into the next.
	exempt: regexp.MustCompile(`^(//|PREFETCH|PCALIGN|VZEROUPPER|RET)`),
	// Each branch has its opposite, and its neighbour that differs only at equality.
	swaps: map[string][]string{
		"JE": {"JNE"}, "JZ": {"JNZ"}, "JNE": {"JE"}, "JNZ": {"JZ"}, "JS": {"JNS"},
		"JL": {"JGE", "JLE"}, "JLE": {"JG", "JL"}, "JG": {"JLE", "JGE"}, "JGE": {"JL", "JG"},
		"JB": {"JAE", "JBE"}, "JA": {"JBE", "JAE"},
	},
	immediate: regexp.MustCompile(`\$(0x[0-9a-f]+|[-+]?\d+),`),
	address:   regexp.MustCompile(`([-+]?\d*)\((SB|SP|[A-D]X|[SD]I|R\d+)\)`),
	guard:     "\tCMPQ ·mutant(SB), $%[1]d\n\tJNE other%[1]d\n%[2]s\n\tINT $3\nother%[1]d:\n",
}
