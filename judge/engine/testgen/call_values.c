/* Comes after a C or C++ submission, and reads the values of a call's holes. calls.hpp has their form. */
static long double* judge_numbers;
static long judge_at;
static void judge_read_call(void) {
  FILE* const judge_file = fopen(".call", "r");
  long judge_count = 0;
  for (long double judge_number; fscanf(judge_file, "%Lf", &judge_number) == 1;) ++judge_count;
  judge_numbers = (long double*)__builtin_calloc(judge_count + 1, sizeof *judge_numbers);
  fseek(judge_file, 0, SEEK_SET);
  for (judge_at = 0; fscanf(judge_file, "%Lf", judge_numbers + judge_at) == 1;) ++judge_at;
  fclose(judge_file);
}
static void judge_seek(long judge_hole) { judge_at = (long)judge_numbers[2 + judge_hole]; }
static long double judge_next(void) { return judge_numbers[judge_at++]; }
static char* judge_text(void) {
  const long judge_size = (long)judge_next();
  char* const judge_made = (char*)__builtin_calloc(judge_size + 1, 1);
  for (long judge_byte = 0; judge_byte < judge_size; ++judge_byte) judge_made[judge_byte] = (char)(long)judge_next();
  return judge_made;
}
#define JUDGE_ARRAY(name, item) __extension__({ \
  const long judge_size = (long)judge_next(); \
  void* const judge_made = __builtin_malloc(judge_size * sizeof *name); \
  for (long judge_item = 0; judge_item < judge_size; ++judge_item) { \
    const __typeof__(*name) judge_value = item; \
    __builtin_memcpy((char*)judge_made + judge_item * sizeof *name, &judge_value, sizeof *name); \
  } \
  (__typeof__(name))judge_made; })
#define JUDGE_VECTOR(type, item) [] { \
  std::vector<type> judge_made((long)judge_next()); \
  for (auto&& judge_value : judge_made) judge_value = item; \
  return judge_made; }()
