package main

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/blit8/blit8/kernels"
)

var wasm = architecture{
	name:       "wasm",
	best:       kernels.SIMD128,
	env:        []string{"GOOS=js"},
	ownChanges: stackChanges,
	guard:      "\tI32Const $·mutant(SB); I64Load $0; I64Const $%[1]d; I64Eq; If\n%[2]s\n\tUNDEF\n\tEnd\n",
}

// stackSwaps gives an instruction others that take and leave the same types.
var stackSwaps = map[string][]string{
	"I64Eq": {"I64Ne"}, "I64Ne": {"I64Eq"},
	"I64LtS": {"I64GeS", "I64LeS"}, "I64GeS": {"I64LtS", "I64GtS"}, "I64LtU": {"I64GeU", "I64LeU"}, "I64GeU": {"I64LtU", "I64GtU"},
	"I64Add": {"I64Sub"}, "I64Sub": {"I64Add"}, "I64Mul": {"I64Add"}, "I64And": {"I64Or"}, "I32Add": {"I32Sub"},
	"V128And": {"V128Or"}, "V128Andnot": {"V128And"}, "V128Or": {"V128And"}, "V128Xor": {"V128Or"},
	"I8x16Eq": {"I8x16Ne"}, "I8x16Add": {"I8x16Sub"}, "I8x16Sub": {"I8x16Add"}, "I8x16AvgrU": {"I8x16Add"},
	"I8x16Swizzle": {"Drop"}, "V128Bitselect": {"Drop; Drop"}, "Select": {"Drop; Drop"},
	"I32x4Add": {"I32x4Sub"}, "I32x4MinS": {"I32x4MaxS"}, "I32x4MaxS": {"I32x4MinS"},
	"Set": {"Drop"}, "BrIf": {"Drop"},
}

var (
	stackInstruction = regexp.MustCompile(`[A-Z][^;]*`)
	lastNumber       = regexp.MustCompile(`\$(0x[0-9a-f]+|-?\d+)$`)
)

// stackChanges returns every mutation of a line of instructions for the stack
// machine. Each leaves the stack as it was, or the engine would refuse the module.
func stackChanges(line string) (all []string) {
	if !strings.HasPrefix(line, "\t") {
		return nil
	}
	for _, at := range stackInstruction.FindAllStringIndex(line, -1) {
		for _, to := range instructionChanges(line[at[0]:at[1]]) {
			all = append(all, line[:at[0]]+to+line[at[1]:])
		}
	}
	return all
}

func instructionChanges(instruction string) (all []string) {
	name, _, _ := strings.Cut(instruction, " ")
	all = append(all, stackSwaps[name]...)
	if strings.Contains(name, "Store") {
		all = append(all, "Drop; Drop")
	}
	if at := lastNumber.FindStringSubmatchIndex(instruction); at != nil && name != "BrIf" {
		start, number := instruction[:at[2]], instruction[at[2]:]
		if n, err := strconv.ParseInt(number, 10, 64); err == nil {
			all = append(all, fmt.Sprint(start, n^1))
		} else if bytes, err := strconv.ParseUint(number, 0, 64); err == nil {
			all = append(all, fmt.Sprintf("%s%#x", start, bytes^1))
		}
	}
	return all
}
