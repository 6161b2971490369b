// Command model prints a Markdown table of the cycles that NEON's inner loops
// take for each pixel, by llvm-mca's models of some Arm cores.
//
//	go run -C asm ./model
//
// It builds the generated assembly and disassembles the result, so it models
// what would run. The models know nothing of caches or mispredicted branches.
// It needs llvm-mca-19 and llvm-objdump-19, from Debian's llvm-19.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

var cores = []struct{ title, llvmName string }{
	{"Cortex-A53", "cortex-a53"}, {"Cortex-A72", "cortex-a72"}, {"Neoverse N1", "neoverse-n1"}, {"Apple M1", "apple-m1"},
}

func main() {
	log.SetFlags(0)
	root := flag.String("dir", "..", "`folder` of the root package")
	kernel := flag.String("kernel", "", "model just the kernel with a `name`, such as neonFillLoop64")
	flag.Parse()
	loops := table
	if *kernel != "" {
		loops = []loop{{title: *kernel, kernel: *kernel}}
	}
	if err := run(*root, loops); err != nil {
		log.Fatal(err)
	}
}

func run(root string, loops []loop) error {
	temp, err := os.MkdirTemp("", "model")
	if err != nil {
		return err
	}
	defer os.RemoveAll(temp)
	program := filepath.Join(temp, "blit8")
	build := exec.Command("go", "build", "-C", root, "-o", program, "./cmd/blit8")
	build.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64")
	if _, err := output(build); err != nil {
		return err
	}

	fmt.Print("| Inner loop |")
	for _, core := range cores {
		fmt.Printf(" %s |", core.title)
	}
	fmt.Println("\n|---|" + strings.Repeat("---|", len(cores)))
	for _, l := range loops {
		pixels, err := l.pixels()
		if err != nil {
			return fmt.Errorf("%s is not a loop over long rows", l.kernel)
		}
		if l.kernel != "" {
			if l.code, err = disassembleLoop(program, l.kernel); err != nil {
				return fmt.Errorf("%s: %w", l.kernel, err)
			}
		}
		row := "| " + l.title + " |"
		for _, core := range cores {
			turn, err := cycles(l.code, core.llvmName)
			if err != nil {
				return fmt.Errorf("%s: %w", l.title, err)
			}
			row += fmt.Sprintf(" %.2f |", turn/float64(pixels))
		}
		fmt.Println(row)
	}
	return nil
}

func output(c *exec.Cmd) (string, error) {
	c.Stderr = os.Stderr
	out, err := c.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", c.Args[0], err)
	}
	return string(out), nil
}

func disassembleLoop(program, kernel string) (string, error) {
	symbol := "github.com/blit8/blit8." + kernel + "Asm.abi0"
	listing, err := output(exec.Command("llvm-objdump-19", "--no-show-raw-insn", "--disassemble-symbols="+symbol, program))
	if err != nil {
		return "", err
	}
	return shortestLoop(listing)
}

var instruction = regexp.MustCompile(`(?m)^ *([0-9a-f]+):\s+(.*?)(?:0x([0-9a-f]+) <.*>)?$`)

// shortestLoop returns the instructions from the target of the shortest branch
// back to that branch. llvm-mca runs them all, as if no other branch were taken.
func shortestLoop(listing string) (string, error) {
	var lines, shortest []string
	indices := map[string]int{} // by address
	for i, in := range instruction.FindAllStringSubmatch(listing, -1) {
		address, text, target := in[1], in[2], in[3]
		if target != "" {
			text += "."
		}
		lines, indices[address] = append(lines, text), i
		if start, back := indices[target]; back && (shortest == nil || len(lines[start:]) < len(shortest)) {
			shortest = lines[start:]
		}
	}
	if shortest == nil {
		return "", fmt.Errorf("no loop among %d instructions", len(lines))
	}
	return strings.Join(shortest, "\n"), nil
}

var totalCycles = regexp.MustCompile(`Total Cycles: +(\d+)`)

// cycles returns how long one turn of a loop takes, once it is under way.
func cycles(code, core string) (float64, error) {
	const turns = 200
	mca := exec.Command("llvm-mca-19", "-mtriple=aarch64", "-mcpu="+core, fmt.Sprint("-iterations=", turns), "-all-views=false", "-summary-view")
	mca.Stdin = strings.NewReader(code)
	report, err := output(mca)
	if err != nil {
		return 0, err
	}
	total := totalCycles.FindStringSubmatch(report)
	if total == nil {
		return 0, fmt.Errorf("llvm-mca gave no total:\n%s", report)
	}
	n, err := strconv.ParseFloat(total[1], 64)
	return n / turns, err
}
