#include <stdlib.h>

#include "list.h"

struct node* remove_all(struct node* head, int value) {
  struct node** link = &head;
  while (*link != NULL) {
    struct node* node = *link;
    if (node->value == value) {
      *link = node->next;
      free(node);
    } else {
      link = &node->next;
    }
  }
  return head;
}
