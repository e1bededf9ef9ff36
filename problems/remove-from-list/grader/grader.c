#include <stdio.h>
#include <stdlib.h>

#include "list.h"

int main(void) {
  int n, unwanted;
  if (scanf("%d %d", &n, &unwanted) != 2) return 1;
  struct node* head = NULL;
  for (struct node** end = &head; n > 0; n--, end = &(*end)->next) {
    *end = calloc(1, sizeof **end);
    if (scanf("%d", &(*end)->value) != 1) return 1;
  }
  head = remove_all(head, unwanted);
  while (head != NULL) {
    struct node* next = head->next;
    printf("%d -> ", head->value);
    free(head);
    head = next;
  }
  puts("NULL");
}
