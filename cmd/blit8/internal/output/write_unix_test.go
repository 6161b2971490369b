//go:build unix

package output

import (
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
)

// The test runs itself again, and that process gets a signal between two files.
func TestASignalLeavesNoTemporaryFile(t *testing.T) {
	if number, err := strconv.Atoi(os.Getenv("BLIT8_TEST_SIGNAL")); err == nil {
		sendSignal := func(Sample) bool {
			arrived := make(chan os.Signal, 1)
			signal.Notify(arrived, syscall.Signal(number))
			syscall.Kill(os.Getpid(), syscall.Signal(number))
			<-arrived
			signal.Stop(arrived)
			return true
		}
		t.Fatal(Write(File{Path: "new", Data: []byte("new")}, File{Path: "old", Data: []byte("new"), Replaces: sendSignal}))
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range endingSignals {
		if signal.Ignored(s) { // as under nohup; the child would inherit that
			continue
		}
		child := exec.Command(self, "-test.run", t.Name())
		child.Dir, child.Env = t.TempDir(), append(os.Environ(), "BLIT8_TEST_SIGNAL="+strconv.Itoa(int(s.(syscall.Signal))))
		if err := os.WriteFile(filepath.Join(child.Dir, "old"), []byte("old"), 0o666); err != nil {
			t.Fatal(err)
		}
		out, err := child.CombinedOutput()
		if child.ProcessState == nil || child.ProcessState.Sys().(syscall.WaitStatus).Signal() != s {
			t.Errorf("%v did not end the process: %v\n%s", s, err, out)
		}
		left, _ := os.ReadDir(child.Dir)
		if old, _ := os.ReadFile(filepath.Join(child.Dir, "old")); len(left) != 1 || string(old) != "old" {
			t.Errorf("%v left %v, and %q in the old file", s, left, old)
		}
	}
}
