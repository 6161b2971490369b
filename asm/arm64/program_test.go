package arm64

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/kernels"
)

// assemble returns a file with one function of 16 lanes, whose argument is at an address.
func assemble(body func(e *emitter, at machine.Addr)) (string, error) {
	p := NewProgram("arm64")
	e := p.Function("f", kernels.NEON, registerSize, "job").(*emitter)
	body(e, machine.At(e.Argument()))
	e.Return()
	text, err := p.Assembly()
	return string(text), err
}

func TestReservedRegistersFail(t *testing.T) {
	for _, name := range strings.Fields("R18 R18_PLATFORM R27 R28 g R29 R30 LR x18 w27") {
		_, err := assemble(func(e *emitter, _ machine.Addr) { e.emit(store, "MOVD ZR, "+name) })
		if err == nil || !strings.HasSuffix(err.Error(), "reserved register "+name) {
			t.Errorf("with %s, the error is %v", name, err)
		}
	}
}

func TestEveryFreeRegisterIsUsedAndNoMore(t *testing.T) {
	const free = 31 - 5 // of R0 to R30
	for live, want := range map[int]string{free: "<nil>", free + 1: "f: needs more than 26 general registers at once"} {
		_, err := assemble(func(e *emitter, at machine.Addr) {
			var numbers []machine.Int
			for i := range live - 1 { // and the argument
				numbers = append(numbers, e.Int(at.Plus(8*i)))
			}
			for _, n := range numbers {
				e.StoreInt(n, at)
			}
		})
		if fmt.Sprint(err) != want {
			t.Errorf("with %d live, the error is %v", live, err)
		}
	}
}

func TestOnlyWhatNeverChangesLeavesALoop(t *testing.T) {
	text, err := assemble(func(e *emitter, at machine.Addr) {
		machine.Times(e, "turn", e.Int(at), func() {
			table := e.Repeat(4, at.Field("job", "table"))
			e.Store(e.Add(table, e.Load(8, at)), 8, at)
		})
	})
	before, loop, _ := strings.Cut(text, "turn1:")
	if err != nil || !strings.Contains(before, "VLD1R") || !strings.Contains(loop, "FMOVD (R") {
		t.Errorf("the error is %v, and the text:\n%s", err, text)
	}
}

// Each raw word in the generated file has a comment that says what it should be.
func TestRawEncodingsDisassemble(t *testing.T) {
	tool, err := exec.LookPath("llvm-mc-19")
	if err != nil {
		t.Skip("needs llvm-19")
	}
	source, err := os.ReadFile("../../kernels_arm64.s")
	if err != nil {
		t.Fatal(err)
	}
	words := regexp.MustCompile(`WORD \$0x(..)(..)(..)(..) // (.*)`).FindAllStringSubmatch(string(source), -1)
	var input strings.Builder
	for _, w := range words {
		fmt.Fprintf(&input, "0x%s 0x%s 0x%s 0x%s\n", w[4], w[3], w[2], w[1])
	}
	disassemble := exec.Command(tool, "-disassemble", "-triple=aarch64")
	disassemble.Stdin = strings.NewReader(input.String())
	out, err := disassemble.CombinedOutput()
	lines := strings.Split(strings.TrimSpace(string(out)), "\n")[1:] // after .text
	if err != nil || len(words) == 0 || len(lines) != len(words) || len(words) != strings.Count(string(source), "WORD") {
		t.Fatalf("%d words gave %d lines, and the error %v", len(words), len(lines), err)
	}
	for i, w := range words {
		if got := strings.Join(strings.Fields(lines[i]), " "); got != w[5] {
			t.Errorf("%s is really %s", w[0], got)
		}
	}
}
