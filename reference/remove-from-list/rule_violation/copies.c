// It builds a new list, and frees nothing of the old one.
#include <stdlib.h>

#include "list.h"

struct node* remove_all(struct node* head, int value) {
  if (head == NULL) return NULL;
  struct node* rest = remove_all(head->next, value);
  if (head->value == value) return rest;
  struct node* copy = malloc(sizeof *copy);
  copy->value = head->value;
  copy->next = rest;
  return copy;
}
