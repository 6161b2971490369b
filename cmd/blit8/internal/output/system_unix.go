//go:build unix

package output

import (
	"os"
	"syscall"
	"time"
)

var endingSignals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}

func raise(s os.Signal) {
	syscall.Kill(os.Getpid(), s.(syscall.Signal))
	time.Sleep(time.Second) // another thread may be the one to take it
}

// copyOwner sets the group and the owner apart, since only root may set the owner.
func copyOwner(f *os.File, old os.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		f.Chown(-1, int(stat.Gid))
		f.Chown(int(stat.Uid), -1)
	}
}
