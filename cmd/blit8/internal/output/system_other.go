//go:build !unix

package output

import "os"

var endingSignals = []os.Signal{os.Interrupt}

func raise(os.Signal) {}

func copyOwner(*os.File, os.FileInfo) {}
