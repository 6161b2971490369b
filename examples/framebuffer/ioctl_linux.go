package main

import (
	"syscall"
	"unsafe"
)

func (f deviceFile) ioctl(request uintptr, answer unsafe.Pointer) error {
	if _, _, errno := syscall.Syscall(syscall.SYS_IOCTL, f.Fd(), request, uintptr(answer)); errno != 0 {
		return errno
	}
	return nil
}
