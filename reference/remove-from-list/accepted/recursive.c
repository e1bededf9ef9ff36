// It mends the rest of the list first.
#include <stdlib.h>

#include "list.h"

struct node* remove_all(struct node* head, int value) {
  if (head == NULL) return NULL;
  struct node* rest = remove_all(head->next, value);
  if (head->value == value) {
    free(head);
    return rest;
  }
  head->next = rest;
  return head;
}
