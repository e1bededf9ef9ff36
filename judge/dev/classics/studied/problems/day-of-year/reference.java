import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int year = in.nextInt();
        int month = in.nextInt();
        int day = in.nextInt();
        int[] days = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
        if ((year % 4 == 0 && year % 100 != 0) || year % 400 == 0) {
            days[2] = 29;
        }
        if (day > days[month]) {
            System.out.println("Invalid");
            return;
        }
        int total = day;
        for (int i = 1; i < month; i++) {
            total += days[i];
        }
        System.out.println(total);
    }
}
