league: main.o table.o
	$(CXX) -o $@ $^

main.o table.o: table.h
