package listing

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
)

// Data is the read-only data of a file, which must include textflag.h.
type Data struct {
	text      strings.Builder
	constants map[string]string // symbols, by contents
}

// Constant returns a symbol, such as "constant0<>", for some bytes. They are a multiple of eight in number.
func (d *Data) Constant(bytes []byte) string {
	symbol, ok := d.constants[string(bytes)]
	if ok {
		return symbol
	}
	var words []string
	for word := range slices.Chunk(bytes, 8) {
		words = append(words, fmt.Sprintf("0x%016x", binary.LittleEndian.Uint64(word)))
	}
	if d.constants == nil {
		d.constants = map[string]string{}
	}
	symbol = d.Words(fmt.Sprint("constant", len(d.constants)), words)
	d.constants[string(bytes)] = symbol
	return symbol
}

// Words returns a symbol for 64-bit words, each a number or an address such as "·f(SB)".
func (d *Data) Words(name string, words []string) string {
	symbol := name + "<>"
	for i, word := range words {
		fmt.Fprintf(&d.text, "DATA %s+%d(SB)/8, $%s\n", symbol, 8*i, word)
	}
	fmt.Fprintf(&d.text, "GLOBL %s(SB), RODATA|NOPTR, $%d\n\n", symbol, 8*len(words))
	return symbol
}

// String returns the definitions.
func (d *Data) String() string { return d.text.String() }
