module github.com/blit8/blit8

go 1.26

require golang.org/x/sys v0.47.0

require (
	golang.org/x/image v0.45.0
	golang.org/x/text v0.41.0
)
