#include <stdlib.h>

#include "list.h"

struct node* remove_all(struct node* head, int value) {
  return head;
}
