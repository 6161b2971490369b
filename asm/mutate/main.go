// Command mutate measures how well the tests watch the generated assembly. It
// changes one instruction at a time, and reports the changes that no test notices.
//
//	go run -C asm ./mutate -n 400 -seed 1
//
// It needs a CPU that runs every tier. The checkout is not modified: all the
// mutants go into one build through an overlay, and an environment variable
// chooses among them.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"github.com/blit8/blit8/kernels"
)

func main() {
	log.SetFlags(0)
	root := flag.String("dir", "..", "`folder` of the root package")
	count := flag.Int("n", 400, "how many mutants to try")
	seed := flag.Uint64("seed", 1, "chooses the sample")
	flag.Parse()
	if kernels.Best() != kernels.AVX512 {
		log.Fatalf("this CPU stops at %v, so mutants of higher tiers would all survive", kernels.Best())
	}
	if err := run(*root, *count, *seed); err != nil {
		log.Fatal(err)
	}
}

func run(root string, count int, seed uint64) error {
	source, err := os.ReadFile(filepath.Join(root, "kernels_amd64.s"))
	if err != nil {
		return err
	}
	functions := parse(string(source))
	mutants := sample(functions, count, rand.New(rand.NewPCG(seed, 0)))

	temp, err := os.MkdirTemp("", "mutate")
	if err != nil {
		return err
	}
	defer os.RemoveAll(temp)
	tests, err := build(root, temp, weave(functions, mutants))
	if err != nil {
		return err
	}
	start := time.Now()
	if err := tests.pass(0, time.Hour); err != nil {
		return fmt.Errorf("the tests fail with no mutant: %w", err)
	}
	patience := 8 * time.Since(start) // a mutant may loop for ever

	survived, slots := make([]bool, len(mutants)), make(chan struct{}, runtime.NumCPU())
	var group sync.WaitGroup
	for i, m := range mutants {
		slots <- struct{}{}
		group.Go(func() {
			if survived[i] = tests.pass(i+1, patience) == nil; survived[i] {
				fmt.Println("survived:", m)
			}
			<-slots
		})
	}
	group.Wait()
	caught := 0
	for _, s := range survived {
		if !s {
			caught++
		}
	}
	fmt.Printf("caught %d of %d (%.1f%%), with seed %d\n", caught, len(mutants), 100*float64(caught)/float64(len(mutants)), seed)
	return nil
}

const selector = `package blit8

import ("os"; "strconv")

var mutant, _ = strconv.Atoi(os.Getenv("BLIT8_MUTANT"))
`

// A suite is the paths of test programs.
type suite []string

func build(root, temp, assembly string) (suite, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	replace := map[string]string{}
	for name, text := range map[string]string{"kernels_amd64.s": assembly, "mutant.go": selector} {
		replace[filepath.Join(root, name)] = filepath.Join(temp, name)
		err = errors.Join(err, os.WriteFile(filepath.Join(temp, name), []byte(text), 0o666))
	}
	overlay, _ := json.Marshal(map[string]any{"Replace": replace})
	if err := errors.Join(err, os.WriteFile(filepath.Join(temp, "overlay.json"), overlay, 0o666)); err != nil {
		return nil, err
	}
	compile := exec.Command("go", "test", "-C", root, "-overlay", filepath.Join(temp, "overlay.json"), "-vet=off", "-c", "-o", temp, ".", "./fuzz")
	if out, err := compile.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, out)
	}
	return suite{filepath.Join(temp, "fuzz.test"), filepath.Join(temp, "blit8.test")}, nil
}

func (s suite) pass(mutant int, patience time.Duration) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	for _, program := range s {
		test := exec.CommandContext(ctx, program, "-test.failfast")
		test.Env = append(os.Environ(), fmt.Sprint("BLIT8_MUTANT=", mutant), "GOMAXPROCS=1")
		if err := test.Run(); err != nil {
			return err
		}
	}
	return nil
}
