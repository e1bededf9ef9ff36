lines: lines.c
	$(CC) -o $@ lines.c
