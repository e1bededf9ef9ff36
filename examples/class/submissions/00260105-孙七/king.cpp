// 孙七 第二题
#include <iostream>
using namespace std;
char mp[8][8];
char look(int x,int y,int dx,int dy)
{
	for(int k=1;k<8;++k)
	{
		const int nx=x+k*dx,ny=y+k*dy;
		if(nx<0||nx>7||ny<0||ny>7){break;}
		if(mp[nx][ny]!='.'){return mp[nx][ny];}
	}
	return '.';
}
bool check(int x,int y)
{
	for(int d=0;d<9;++d)
	{
		const int dx=d/3-1,dy=d%3-1;
		const char t=(dx!=0&&dy!=0)?'B':'R';
		if(look(x,y,dx,dy)==t){return false;}
	}
	return mp[x][y]=='.';
}
int main()
{
	for(int i=0;i<64;++i) cin>>mp[i/8][i%8];
	for(int i=0;i<64;++i)
	{
		cout<<check(i/8,i%8);
		if(i%8==7) cout<<endl;
	}
	return 0;
}
