// Command mutate measures how well the tests watch the generated assembly. It
// changes one instruction at a time, and reports the changes that no test notices.
//
//	go run -C asm ./mutate -n 400
//	go run -C asm ./mutate -n 100 -arch arm64 -exec qemu-aarch64 -short
//	GOTOOLCHAIN=go1.27.3 go run -C asm ./mutate -n 100 -arch wasm -exec go_js_wasm_exec -short
//
// It needs a CPU or an emulator that runs every tier. The checkout is not
// modified: all the mutants go into one build through an overlay, and an
// environment variable chooses among them.
package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

func main() {
	log.SetFlags(0)
	s := suite{skip: new(regexp.Regexp)}
	flag.StringVar(&s.root, "dir", "..", "`folder` of the root package")
	flag.BoolVar(&s.short, "short", false, "run the tests with -short")
	flag.TextVar(s.skip, "skip", regexp.MustCompile("^$"), "leave out the tests that match this `regexp`")
	name := flag.String("arch", runtime.GOARCH, "the `GOARCH` whose assembly to change")
	emulator := flag.String("exec", "", "run the tests through this `command`")
	count := flag.Int("n", 400, "how many mutants to try")
	seed := flag.Uint64("seed", 1, "chooses the sample")
	flag.Parse()
	i := slices.IndexFunc(architectures, func(a architecture) bool { return a.name == *name })
	if i < 0 {
		log.Fatalf("%s has no assembly", *name)
	}
	s.architecture, s.emulator = architectures[i], strings.Fields(*emulator)
	if err := s.run(*count, *seed); err != nil {
		log.Fatal(err)
	}
}

func (s suite) run(count int, seed uint64) error {
	source, err := os.ReadFile(filepath.Join(s.root, s.file()))
	if err != nil {
		return err
	}
	functions := parse(string(source))
	mutants := s.sample(functions, count, rand.New(rand.NewPCG(seed, 0)))

	if s.temp, err = os.MkdirTemp("", "mutate"); err != nil {
		return err
	}
	defer os.RemoveAll(s.temp)
	if err := s.build(s.weave(functions, mutants)); err != nil {
		return err
	}
	tests, err := s.timeTests()
	if err != nil {
		return fmt.Errorf("with no mutant: %w", err)
	}

	var caught atomic.Int64
	var group sync.WaitGroup
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	for i, m := range mutants {
		slots <- struct{}{}
		group.Go(func() {
			if s.catches(tests, i+1, m.in.name()) {
				caught.Add(1)
			} else {
				fmt.Println("survived:", m)
			}
			<-slots
		})
	}
	group.Wait()
	fmt.Printf("caught %d of %d in %s, with seed %d\n", caught.Load(), len(mutants), s.file(), seed)
	return nil
}
