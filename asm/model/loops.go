package main

import (
	"fmt"
	"strconv"
	"strings"
)

// A loop is one row of the table.
type loop struct {
	title  string
	kernel string // whose innermost loop it is, if it has no code of its own
	code   string
}

var table = []loop{
	scalar("Scalar remap", loadSource, "ldrb w{v}, [x2, x{v}]", storeByte),
	{title: "Remap", kernel: "neonCopyRemapLoop32"},
	{title: "Keyed remap", kernel: "neonCopyKeyedRemapLoop32"},
	scalar("Scalar keyed copy", loadSource, loadUnder, "cmp w{v}, w2\ncsel w{v}, w{u}, w{v}, eq", storeByte),
	{title: "Keyed copy", kernel: "neonCopyKeyedLoop64"},
	scalar("Scalar blend", loadSource, loadUnder, "add x{v}, x2, x{v}, lsl 8", "ldrb w{v}, [x{v}, x{u}]", storeByte),
	{title: "Separable blend", kernel: "neonSeparableLoop32"},
	{title: "Translucency in the default palette", kernel: "neonSlidingLoop32"},
	{title: "Live blend of 16×16 entries", kernel: "neonLive8AnyKeyLoop32"},
	{title: "Any blend table", kernel: "neonBlendLoop16"},
	scalar("Scalar expansion to RGB565", loadSource, "ldrh w{v}, [x2, x{v}, lsl 1]", "strh w{v}, [x0, 2*{x}]"),
	{title: "Default palette to RGB565", kernel: "neonDefault16Loop64"},
	{title: "64 colours to RGB565", kernel: "neonExpand16Of64Loop32"},
	{title: "256 colours to RGB565", kernel: "neonExpand16Loop16"},
	scalar("Scalar expansion to 32 bits", loadSource, "ldr w{v}, [x2, x{v}, lsl 2]", "str w{v}, [x0, 4*{x}]"),
	{title: "Default palette to 32 bits", kernel: "neonDefaultRGBALoop32"},
	{title: "64 colours to 32 bits", kernel: "neonExpand32Of64Loop32"},
	{title: "256 colours to 32 bits", kernel: "neonExpand32Loop16"},
}

// scalarPixels is how many pixels a turn of a scalar loop does.
const scalarPixels = 8

// pixels returns how many a turn does. The name of a kernel's Loop shape ends with that.
func (l loop) pixels() (int, error) {
	if l.kernel == "" {
		return scalarPixels, nil
	}
	_, turn, _ := strings.Cut(l.kernel, "Loop")
	return strconv.Atoi(turn)
}

// The scalar loops have the destination in x0, the source in x1, and a table or
// key in x2. {x} is a pixel's place in the turn, and {v} and {u} its registers.
const (
	loadSource = "ldrb w{v}, [x1, {x}]"
	loadUnder  = "ldrb w{u}, [x0, {x}]"
	storeByte  = "strb w{v}, [x0, {x}]"
)

// scalar returns an unrolled loop that does each stage for all its pixels
// before the next, so that an in-order core seldom waits.
func scalar(title string, stages ...string) loop {
	var code strings.Builder
	for _, stage := range stages {
		for x := range scalarPixels {
			strings.NewReplacer("{x}", fmt.Sprint(x), "{v}", fmt.Sprint(4+x), "{u}", fmt.Sprint(4+scalarPixels+x)).WriteString(&code, stage+"\n")
		}
	}
	code.WriteString("add x0, x0, x3\nadd x1, x1, 8\ncmp x1, x20\nb.lo .\n")
	return loop{title: "*" + title + "*", code: code.String()}
}
