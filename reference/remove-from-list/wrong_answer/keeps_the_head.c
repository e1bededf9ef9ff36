// The first node is never looked at.
#include <stdlib.h>

#include "list.h"

struct node* remove_all(struct node* head, int value) {
  struct node* before = head;
  while (before->next != NULL) {
    struct node* node = before->next;
    if (node->value == value) {
      before->next = node->next;
      free(node);
    } else {
      before = node;
    }
  }
  return head;
}
